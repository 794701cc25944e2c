import { git, gitAnswer, gitFields } from "./git.js";
import type { Repository } from "./repository.js";

/** A key's value in the repository's own config file. */
export const localValue = (repository: Repository, key: string): string | undefined =>
  gitAnswer(repository, ["config", "--local", "--get", key]);

/** Sets a key there, or unsets it for `undefined`. Says whether that changed anything. */
export function setLocal(repository: Repository, key: string, value: string | undefined): boolean {
  if (localValue(repository, key) === value) return false;
  git(repository, [
    "config",
    "--local",
    ...(value === undefined ? ["--unset-all", key] : ["--replace-all", key, value]),
  ]);
  return true;
}

export const localKeysOf = (repository: Repository, value: string): string[] =>
  gitFields(repository, ["config", "--local", "--list", "-z"])
    .filter((entry) => entry.endsWith(`\n${value}`))
    .map((entry) => entry.slice(0, entry.indexOf("\n")));

/**
 * Each path that the config files give a key, the one in force last. What a command line or the environment sets is
 * left out: it holds for one shell only, as when Gemini CLI turns hooks off in its own.
 */
export function configuredPaths({ cwd, env }: Repository, key: string): string[] {
  const { GIT_CONFIG_COUNT, GIT_CONFIG_PARAMETERS, ...rest } = env;
  return gitAnswer({ cwd, env: rest }, ["config", "--type=path", "--get-all", key])?.split("\n") ?? [];
}
