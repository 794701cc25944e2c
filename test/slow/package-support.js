import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Folder, HEALTHY, note, PROJECT, repository } from "../support/folder.js";
import { token } from "../support/random.js";

export const BARE_NOTE = { "bare.md": "No frontmatter.\n" };

export const SICK = {
  ...HEALTHY,
  ...BARE_NOTE,
  "persona.md": note("persona", "See [this](gone.md)."),
  "notes/tea.md": note("tea", `Use ${token()} to order.`),
};

export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));

/** The project as it stands, edits included, in a repository of its own that has no dependencies and no build. */
export function sourceRepository() {
  const source = repository(null);
  const paths = new Folder(PROJECT).git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter((each) => each && each !== "node_modules" && existsSync(join(PROJECT, each)))) {
    cpSync(join(PROJECT, path), source.path(path), { verbatimSymlinks: true });
  }
  return source.force();
}

export function succeed(place, command, ...args) {
  const { status, stdout, output } = place.run(command, args, { env: networkEnv() });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}: ${output}`);
  return stdout.trim();
}

/** npm may need the extra certificates that other commands run without. */
export const networkEnv = () => ({ NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS });

/** The block of docs/ci.md that holds `text`. */
export function documented(text) {
  const blocks = readFileSync(join(PROJECT, "docs/ci.md"), "utf8").matchAll(/^```\w+\n(.*?)^```$/gms);
  return Array.from(blocks, ([, block]) => block).find((block) => block.includes(text));
}

export function isMissing(program) {
  const missing = spawnSync(program, ["--version"]).status !== 0;
  if (missing) console.warn(`${program} is not on PATH, so the tests that need it are SKIPPED.`);
  return missing;
}
