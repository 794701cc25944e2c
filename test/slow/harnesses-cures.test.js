// What the real harnesses send to the model after split and migrate.
import { expect, test } from "vitest";
import { lostFrom, sections, v1Note, within, wordSource, wordsIn } from "../support/cures.js";
import { limits, note, repository } from "../support/folder.js";
import { started } from "./support/harness/agent.js";
import { installLettaHook } from "./support/letta-hook.js";

const words = wordSource();

function withMemory(name) {
  const agent = started(name);
  return [agent, agent.folder(agent.state.memoryDir)];
}

const promptOf = (agent) => [agent.forgetConversation().turn().sent];

/** Migrates, and runs the commands that it prints. */
function migrateAndCommit(memory) {
  const { status, output } = memory.doctor("migrate");
  expect(status, output).toBe(0);
  for (const line of output.match(/^ {2}git .*/gm)) expect(memory.sh(line), line).toMatchObject({ status: 0 });
  expect(memory.git("status", "--porcelain")).toBe("");
}

const POLICY = ".git/letta-memory-layout-policy";

const V1 = {
  "README.md": `${words()}\n`,
  "system/persona.md": v1Note(words(), "limit: 5000\n"),
  "system/human/prefs.md": `---\ndescription: ${words()}\n---\n${words()} [[reference/a/b/c/tea|${words(1)}]]\n`,
  "system/rules.md": v1Note(words(), "read_only: true\n"),
  "reference/a/b/c/tea.md": v1Note(`${words()} [[system/persona]]`),
};

test("after migrate, Letta sends the words that it sent before, and its hook accepts the commits", () => {
  const [agent, memory] = withMemory("letta");
  memory.git("rm", "-rq", ".");
  memory.force(V1);
  const before = promptOf(agent);
  expect(wordsIn(before).size).toBe(21);
  expect(memory.read(".git/hooks/pre-commit")).toContain("Letta Code");
  // Letta's local backend gives every v1 memory the policy that forbids v2.
  expect(memory.doctor("migrate")).toMatchObject({ status: 2, stderr: expect.stringContaining("root-marker") });
  migrateAndCommit(memory.write({ [POLICY]: "root-marker\n" }));
  const after = promptOf(agent);
  expect(memory.read(POLICY)).toBe("root-marker\n");
  expect(after[0]).toContain("<human_prefs>");
  expect(wordsIn(after)).toEqual(wordsIn(before));
  expect(memory.append("rules.md", "More.\n").commit().output).toContain("read-only file");
});

test("Letta's hook accepts a migration whose old paths were protected", () => {
  const fileCharacterLimits = [{ pattern: "system/long.md", maxCharacters: null }];
  const memory = repository({
    ...V1,
    "system/long.md": v1Note(words(4000)),
    ...limits({ readOnlyFiles: ["system/**", "reference/**"], fileCharacterLimits }),
  });
  installLettaHook(memory.dir);
  migrateAndCommit(memory);
});

test("Letta's hook refuses a full core, and accepts it after split", () => {
  const long = (name) => note(name, sections(words, ["One", "Two", "Three"], 9000));
  const memory = repository({ "MEMORY.md": "# Memory\n" });
  installLettaHook(memory.dir);
  expect(memory.commit({ "human.md": long("human"), "work.md": long("work"), "town.md": long("town") }).status).toBe(1);
  expect(memory.doctor("split").status).toBe(0);
  expect(memory.commit()).toMatchObject({ status: 0, output: "" });
});

const names = Array.from({ length: 230 }, (_, index) => `n${index}.md`);

const TOO_LONG = {
  claude: {
    ...Object.fromEntries(names.map((name) => [name, note(name)])),
    "MEMORY.md": `# Index\n\n${sections(words, ["Build"], 9000)}\n## Notes\n\n${names.map((name) => `- [${name}](${name}): ${words(14)}\n`).join("")}`,
  },
  openclaw: {
    "AGENTS.md": sections(words, ["One", "Two", "Three", "Four"], 6000),
    "SOUL.md": sections(words, ["Voice", "Past"], 7000),
    "USER.md": Array.from({ length: 200 }, () => `- ${words()}\r\n`).join(""),
    "IDENTITY.md": sections(words, ["Name"], 9000),
    "MEMORY.md": sections(words, ["Чай", "旅行", "Work", "Town", "Cats"], 6000),
  },
};

test.each(Object.entries(TOO_LONG))(
  "after split, %s loads each file whole, with the rest two links away",
  (name, files) => {
    const [agent, memory] = withMemory(name);
    const core = Object.keys(files).filter((path) => /^[A-Z]+\.md$/.test(path));
    const missing = () => lostFrom(core.map(memory.read), promptOf(agent));
    memory.write(files);
    expect(missing().length).toBeGreaterThan(0);
    expect(memory.doctor("split")).toMatchObject({ status: 0, stderr: "" });
    expect(missing()).toEqual([]);
    for (const path of core) expect(lostFrom([files[path]], within(memory.files(), path, 2))).toEqual([]);
  },
);
