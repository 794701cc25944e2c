// Gives each test file a home of its own, so that no test reads or writes the settings of whoever runs it.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const INHERITED =
  /^(GIT_|XDG_|LETTA_|CLAUDE|CODEX_|GEMINI_|QWEN_|OPENCLAW_|HERMES_|HUSKY|MEMORY_DIR$|FORCE_COLOR$|NO_COLOR$)/;
for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];

const root = realpathSync(mkdtempSync(join(tmpdir(), "memfs-doctor-test-")));
const home = join(root, "home");
mkdirSync(home);
const gitConfig =
  "[user]\nname = Agent\nemail = agent@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n";
writeFileSync(join(root, "gitconfig"), gitConfig);

// npm keeps its own registry settings and cache, for the tests that install packages.
process.env.npm_config_userconfig ??= join(homedir(), ".npmrc");
process.env.npm_config_cache ??= join(homedir(), ".npm");
Object.assign(process.env, {
  HOME: home,
  TEST_ROOT: root,
  GIT_CONFIG_GLOBAL: join(root, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
});

afterAll(() => rmSync(root, { recursive: true, force: true }), 120_000);
