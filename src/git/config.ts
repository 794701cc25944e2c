import type { SimpleGit } from "simple-git";
import { gitClient } from "./client.js";
import { gitAnswer } from "./git.js";
import type { Repository } from "./repository.js";

/** Edits a repository's own config file. */
export interface LocalConfig {
  get(key: string): Promise<string | undefined>;
  /** Sets a key, or unsets it for `undefined`. Says whether that changed anything. */
  set(key: string, value: string | undefined): Promise<boolean>;
  /** The keys that have this value. */
  keysOf(value: string): Promise<string[]>;
}

function client({ cwd }: Repository): SimpleGit {
  // simple-git guards the two kinds of key that installing a hook consists of.
  return gitClient(cwd, { allowUnsafeHooksPath: true, allowUnsafeInclude: true });
}

export function localConfig(repository: Repository): LocalConfig {
  const git = client(repository);
  const get = async (key: string): Promise<string | undefined> =>
    (await git.getConfig(key, "local")).value ?? undefined;
  return {
    get,
    async set(key, value) {
      if ((await get(key)) === value) return false;
      await git.raw(
        "config",
        "--local",
        ...(value === undefined ? ["--unset-all", key] : ["--replace-all", key, value]),
      );
      return true;
    },
    async keysOf(value) {
      const { all } = await git.listConfig("local");
      return Object.keys(all).filter((key) => all[key] === value);
    },
  };
}

/**
 * Each path that the config files give a key, the one in force last. What a command line or the environment sets is
 * left out: it holds for one shell only, as when Gemini CLI turns hooks off in its own.
 */
export function configuredPaths({ cwd, env }: Repository, key: string): string[] {
  const { GIT_CONFIG_COUNT, GIT_CONFIG_PARAMETERS, ...rest } = env;
  return gitAnswer({ cwd, env: rest }, ["config", "--type=path", "--get-all", key])?.split("\n") ?? [];
}
