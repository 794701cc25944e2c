import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** An absolute path with every symlink resolved, as far as it exists. */
export function realPath(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
