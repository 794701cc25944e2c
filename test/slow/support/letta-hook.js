// Letta Code's own pre-commit hook, read out of its published package. The package is downloaded once,
// into the system's temporary folder: none of it is part of this project.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const LETTA_VERSION = "0.34.98";

const CACHE = join(tmpdir(), `letta-code-${LETTA_VERSION}`);
const MODULES = ["memory-frontmatter", "memory-constraints", "agent/memory-constraints", "agent/memory-git-hooks"];

function downloadBundle() {
  mkdirSync(CACHE, { recursive: true });
  const run = (command, ...args) => execFileSync(command, args, { cwd: CACHE, encoding: "utf8" });
  const tarball = run("npm", "pack", "--silent", `@letta-ai/letta-code@${LETTA_VERSION}`).trim();
  run("tar", "xzf", tarball, "package/letta.js");
  return readFileSync(join(CACHE, "package/letta.js"), "utf8");
}

/** The bundle exports nothing, so the modules that build the hook's text are cut out of it and run alone. */
function extractHook(bundle) {
  const source = (name) => {
    const start = bundle.indexOf(`\n// src/${name}.ts\n`);
    if (start < 0) throw new Error(`Letta Code ${LETTA_VERSION} has no module ${name}`);
    return bundle.slice(start, bundle.indexOf("\n// src/", start + 1)).replace(/^import .*$/gm, "");
  };
  return new Function(`
    const __esm = (init) => { let done; return () => { if (!done) { done = true; init(); } }; };
    const init_bounded_process = () => {}, init_debug = () => {};
    ${MODULES.map(source).join("\n")}
    init_memory_git_hooks();
    return {
      "pre-commit": PRE_COMMIT_HOOK_SCRIPT,
      [MEMORY_CONSTRAINTS_VALIDATOR_NAME]: MEMORY_CONSTRAINTS_VALIDATOR_SCRIPT,
    };
  `)();
}

function hookFiles() {
  const cached = join(CACHE, "hook.json");
  if (!existsSync(cached)) {
    const partial = `${cached}.${process.pid}`;
    const files = extractHook(downloadBundle());
    writeFileSync(partial, JSON.stringify(files));
    renameSync(partial, cached);
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}

/** Does what Letta does when it starts. `policy` is `root-marker`, `legacy-only` or `shared-memory`. */
export function installLettaHook(repoDir, policy = "root-marker") {
  const hooks = join(repoDir, ".git/hooks");
  mkdirSync(hooks, { recursive: true });
  for (const [name, text] of Object.entries(hookFiles())) writeFileSync(join(hooks, name), text, { mode: 0o755 });
  writeFileSync(join(repoDir, ".git/letta-memory-layout-policy"), `${policy}\n`);
}
