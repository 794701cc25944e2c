// Disks that ignore case and Unicode form, and have no hard links.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, FACTS, folder, HEALTHY, limits, note, PROJECT, repository } from "./support/folder.js";
import { person } from "./support/home.js";
import { token } from "./support/random.js";

const [COMPOSED, DECOMPOSED] = ["NFC", "NFD"].map((form) => "thé.md".normalize(form));
const LONG = `${FACTS}\n${Array.from({ length: 12 }, (_, day) => `On day ${day} we tasted sample s${day} from estate e${day}.`).join("\n")}`;
const TEA = { ...HEALTHY, "notes/tea.md": note("tea", LONG) };

function folding(memory) {
  memory.env.NODE_OPTIONS = `--require ${JSON.stringify(join(PROJECT, "test/support/folding-disk.cjs"))}`;
  return memory;
}

const rename = (memory, from, to) => renameSync(memory.path(from), memory.path(to));

function refusalOf(memory, file_path, content, ...dir) {
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { file_path, content },
  });
  return memory.run(process.execPath, [BIN, "guard", "--harness", "claude", ...dir], { input }).stdout;
}

test("a link with composed accents finds a decomposed name, but only on a disk that does", () => {
  const files = { ...HEALTHY, "notes/MEMORY.md": `- [Tea](tea.md)\n- [Thé](${COMPOSED})\n` };
  const memory = folder({ ...files, [`notes/${DECOMPOSED}`]: note("the") });
  expect(memory.found()).toContain("broken-link notes/MEMORY.md");
  expect(folding(memory).found()).toEqual([]);
});

test("files are created without hard links", () => {
  const memory = folding(folder({ ...HEALTHY, "ops/deploy.md": note("deploy", `Uses ${token()}`) }));
  const secrets = folder();
  expect(memory.doctor("redact", "--to", secrets.path("agent.env")).status).toBe(0);
  expect(memory.doctor("fix").status).toBe(0);
  expect(secrets.read("agent.env")).toContain("=");
  expect(memory.found()).toEqual([]);
});

test("split writes over no note whose name differs only in case", () => {
  const files = { ...TEA, "notes/tea.md": note("tea", `## Green\n\n${LONG}\n\n## Black\n\nStrong.`) };
  const memory = folding(folder({ ...files, "notes/Tea-Green.md": note("green", "Mine.") }));
  expect(memory.doctor("split", "--path", "notes/tea.md", "--section", "Green").status).toBe(0);
  expect(memory.read("notes/Tea-Green.md")).toBe(note("green", "Mine."));
  expect(Object.values(memory.files()).join()).toContain(LONG);
});

test("restore brings text back to a note that was overwritten under another case", () => {
  const memory = folding(folder(TEA));
  memory.doctor("remind");
  memory.write({ "notes/tea.md": null, "notes/Tea.md": note("tea", "Likes oolong now.") });
  expect(memory.doctor("remind").stdout).toContain("MEMORY TEXT LOST");
  expect(memory.doctor("restore").status).toBe(0);
  expect(memory.read("notes/Tea.md")).toContain(LONG);
  expect(memory.read("notes/Tea.md")).toContain("Likes oolong now.");
  expect(memory.doctor("restore").stdout).not.toContain("Restored");
});

test("undoing a change of case keeps the one file", () => {
  const memory = folding(repository(TEA));
  memory.git("mv", "notes/tea.md", "notes/Tea.md");
  expect(memory.force().doctor("restore", "--from", memory.git("rev-parse", "HEAD")).status).toBe(0);
  expect(memory.read("notes/Tea.md")).toBe(TEA["notes/tea.md"]);
});

test("a note that cannot move back stays where it is", () => {
  const memory = repository(TEA);
  memory.git("mv", "notes/tea.md", "notes/drinks.md");
  memory.force().write({ "notes/tea.md": "-> drinks.md" });
  expect(memory.doctor("restore", "--from", memory.git("rev-parse", "HEAD")).status).toBe(2);
  expect(memory.read("notes/drinks.md")).toBe(TEA["notes/tea.md"]);
});

test("the guard knows a protected file, and a full one, by any case", () => {
  const memory = folding(folder({ ...TEA, ...limits({ readOnlyFiles: ["persona.md"] }) }));
  const write = (path, content) => refusalOf(memory, memory.path(path), content, memory.dir);
  expect(write("PERSONA.MD", note("persona", "I am bold."))).toMatch(/persona\.md is (read-only|protected)/);
  expect(write("Human.md", note("human"))).toMatch(/human\.md.*facts?/);
  expect(write("memory.md", `${HEALTHY["MEMORY.md"]}- [Tea](notes/tea.md)\n`)).toBe("");
});

test("the guard knows a protected file that a patch deletes by another case", () => {
  const memory = folding(folder({ ...HEALTHY, ...limits({ readOnlyFiles: ["persona.md"] }) }));
  const tool_input = { command: "*** Begin Patch\n*** Delete File: Persona.md\n*** End Patch\n" };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "apply_patch", tool_input });
  const { stdout } = memory.run(process.execPath, [BIN, "guard", "--harness", "codex", memory.dir], { input });
  expect(stdout).toMatch(/"deny".*persona\.md/);
});

test("the guard knows another project's memory by any case", () => {
  const { home, project } = person({ ".claude/projects/-other/memory/MEMORY.md": "# Memory\n" });
  const path = home.path(".Claude/Projects/-other/Memory/a.md");
  expect(refusalOf(project, path, token())).toBe("");
  expect(refusalOf(folding(project), path, token())).toContain('"deny"');
});

test("the guard judges a note that git knows by another spelling as that note", () => {
  const memory = folding(repository({ ...HEALTHY, [COMPOSED]: note("the", LONG) }));
  // So git on Linux overlooks the new spelling, as it does on macOS.
  memory.git("update-index", "--assume-unchanged", COMPOSED);
  memory.write({ ".git/info/exclude": DECOMPOSED });
  rename(memory, COMPOSED, DECOMPOSED);
  expect(refusalOf(memory, memory.path(COMPOSED), note("the"), memory.dir)).toContain("deny");
});

test("nobody is told to delete a folder that is the same as its twin", () => {
  const memory = folding(repository(HEALTHY));
  memory.git("config", "core.ignoreCase", "true");
  memory.git("update-index", "--assume-unchanged", "notes/MEMORY.md", "notes/tea.md");
  rename(memory, "notes", "Notes");
  const { findings } = memory.write({ "Notes/new.md": note("new") }).json("check");
  expect(findings.find(({ rule }) => rule === "name-collision").hint).toMatch(/^Delete nothing.* notes\./);
});
