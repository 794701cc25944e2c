/** Set by the build. `id` is a digest of the sources, so that no build trusts a cache that another wrote. */
declare const BUILD: { version: string; id: string };

export const { version: VERSION, id: BUILD_ID } = BUILD;
