import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Keeps the settings of whoever runs the benchmark out of it. Extra certificates alone double Node's start. */
export function isolate(root) {
  const inherited = /^(GIT_|XDG_|LETTA_MEMORY|MEMORY_DIR$|FORCE_COLOR$|NODE_OPTIONS$|NODE_EXTRA_CA_CERTS$)/;
  for (const name of Object.keys(process.env)) if (inherited.test(name)) delete process.env[name];
  process.env.npm_config_userconfig ??= join(homedir(), ".npmrc");
  process.env.npm_config_cache ??= join(homedir(), ".npm");

  const home = join(root, "home");
  mkdirSync(home);
  const config = "[user]\nname = Agent\nemail = agent@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n";
  writeFileSync(join(home, ".gitconfig"), config);
  Object.assign(process.env, { HOME: home, GIT_CONFIG_NOSYSTEM: "1" });
}

/** Runs a command, and throws unless it exits with `status`. */
export function run([command, ...args], { status = 0, ...options } = {}) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
  if (result.error) throw result.error;
  const output = result.stdout + result.stderr;
  if (result.status !== status) throw new Error(`exit ${result.status}, not ${status}: ${output.slice(0, 600)}`);
  return output;
}

export const git = (cwd, ...args) => run(["git", ...args], { cwd }).trim();

export const answers = (command, ...args) => spawnSync(command, args).status === 0;
