// What `context` says that the model is given, against what each real harness sends.
import { relative } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { harnessNamed } from "../../src/harness/harnesses.js";
import { instructionFiles } from "../../src/harness/instructions.js";
import { note } from "../support/folder.js";
import { token } from "../support/random.js";
import { Agent, started } from "./support/harness/agent.js";

let written = 0;
const word = () => `w${String(written++).padStart(5, "0")}`;

/** Text in which no word comes twice, so that each word tells whether its place was sent. */
const lines = (count, { words = 6, start = "" } = {}) =>
  Array.from({ length: count }, () => `${start}${Array.from({ length: words }, word).join(" ")}\n`).join("");

const wordsIn = (text) => [...new Set(text.match(/w\d{5}/g))].sort();

/** For each case, the files that it writes into the memory. */
const CASES = {
  letta: {
    "core files and the index, and no note in a folder": {
      "MEMORY.md": `# Memory\n\n${lines(5)}- [Notes](notes/MEMORY.md)\n`,
      "human.md": note("human", lines(20)),
      "notes/MEMORY.md": `${lines(2)}- [Tea](tea.md)\n`,
      "notes/tea.md": note("tea", lines(5)),
    },
    "a file over its limit": { "human.md": note("human", lines(600)) },
  },
  claude: {
    "the index without its frontmatter and comments": {
      "MEMORY.md": `---\nname: ${word()}\n---\n${lines(5)}\n<!-- ${word()} -->\n\n${lines(5)}`,
      "tea.md": lines(5),
    },
    "an index over 200 lines": { "MEMORY.md": lines(260) },
    "an index over 25,000 characters": { "MEMORY.md": lines(150, { words: 30, start: "é " }) },
  },
  codex: {
    "the summary, and not the handbook": { "memory_summary.md": `v1\n${lines(20)}`, "MEMORY.md": lines(5) },
    "a summary over the cap": { "memory_summary.md": `v1\n${lines(500)}` },
    "a summary over the cap in bytes alone": { "memory_summary.md": `v1\n${lines(180, { start: "記憶記憶記憶 " })}` },
  },
  gemini: {
    "the older file, while there is no index": { "GEMINI.md": lines(5) },
    "the index, and no note": { "MEMORY.md": lines(10), "tea.md": lines(5) },
    "an index of any size": { "MEMORY.md": lines(1500) },
  },
  qwen: {
    "the index with its comments, and no note": { "MEMORY.md": `${lines(5)}<!-- ${word()} -->\n`, "tea.md": lines(5) },
    "an index over 200 lines": { "MEMORY.md": lines(260) },
    "an index over 25,000 characters": { "MEMORY.md": lines(150, { words: 30, start: "é " }) },
  },
  openclaw: {
    "the workspace files, and no daily note": {
      ...Object.fromEntries(
        ["AGENTS", "SOUL", "IDENTITY", "USER", "MEMORY", "TOOLS"].map((n) => [`${n}.md`, lines(5)]),
      ),
      "memory/2026-01-05.md": lines(5),
    },
    "files over their caps": { "AGENTS.md": lines(700), "USER.md": lines(200), "MEMORY.md": lines(700) },
    "rules over the cap, of which it sends a digest": {
      "AGENTS.md": Array.from(
        { length: 170 },
        () => lines(2) + lines(1, { start: "- " }) + lines(1, { start: "Never " }),
      ).join(""),
    },
    "files over the total": { "AGENTS.md": lines(700), "SOUL.md": lines(700), "IDENTITY.md": lines(700) },
    "a file with little room left, and one with none": { "AGENTS.md": lines(470), "USER.md": lines(20) },
  },
};

function expectContextIsSent(agent) {
  const { sent } = agent.forgetConversation().turn();
  const quoted = agent.doctor("context", agent.memory.dir).match(/^ *\|.*/gm);
  // Claude Code's warning of a cut quotes the start of the first line that it left out.
  const [named, received] = [wordsIn(quoted.join("\n")), wordsIn(sent.replace(/^> WARNING: .*/m, ""))];
  expect(received).not.toEqual([]);
  expect(named).toEqual(received);
  // This holds the place of a cut to the character, and its marker to the letter.
  const texts = quoted.map((line) => line.replace(/^ *\| ?/, "")).filter((text) => /w\d|truncated|omitted/.test(text));
  expect(texts.filter((text) => !sent.includes(text))).toEqual([]);
}

// The cases of one harness add to one memory.
describe.each(Object.keys(CASES))("context names what %s sends", (name) => {
  let agent;

  test.each(Object.entries(CASES[name]))("%s", (_, files) => {
    agent ??= started(name);
    if (name === "codex") agent.extra = ["-c", "features.memories=true"];
    agent.memory.write(files);
    if (name === "letta") agent.memory.force().append("human.md", lines(1));
    expectContextIsSent(agent);
  });
});

test("context follows the caps in OpenClaw's config", () => {
  const agent = started("openclaw");
  const config = JSON.parse(agent.home.read(".openclaw/openclaw.json"));
  const agents = { ...config.agents, defaults: { ...config.agents?.defaults, bootstrapMaxChars: 3000 } };
  agent.home.write({ ".openclaw/openclaw.json": JSON.stringify({ ...config, agents }) });
  agent.memory.write({ "MEMORY.md": lines(200), "USER.md": lines(90) });
  expectContextIsSent(agent);
});

/** Every name that some harness reads, in each kind of place. The agent starts in `project/app`. */
const NAMES = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", "QWEN.md", ".claude/CLAUDE.md"];
const RULES = [".claude", ".qwen"].flatMap((dir) => [`${dir}/rules/a.md`, `${dir}/rules/web/b.md`]);
const CANDIDATES = [
  ...[".claude", ".codex", ".gemini", ".qwen"].flatMap((home) =>
    [...NAMES.slice(0, 5), "rules/a.md", "rules/web/b.md"].map((name) => `${home}/${name}`),
  ),
  ...["project", "project/app", "project/app/below"].flatMap((dir) =>
    [...NAMES, ...RULES, ".qwen/QWEN.local.md"].map((name) => `${dir}/${name}`),
  ),
  ...["CLAUDE.md", "AGENTS.md", "QWEN.md", "GEMINI.md", "project/app/AGENTS.override.md"],
];

test.each(Object.keys(CASES))("each instruction file that %s loads is named, guarded and journaled", (name) => {
  const agent = new Agent(name);
  const { home } = agent;
  agent.project.git("init", "-q");
  agent.project = agent.project.at("app");
  const files = Object.fromEntries(CANDIDATES.map((path) => [path, `${word()}\n`]));
  home.write(files);
  agent.doctor("install", "--harness", name);
  const { sent } = agent.turn();
  const loaded = CANDIDATES.filter((path) => sent.includes(files[path].trim())).sort();

  vi.stubEnv("HOME", home.dir);
  const named = instructionFiles(harnessNamed(name), agent.project.dir).map(({ path }) => relative(home.dir, path));
  vi.unstubAllEnvs();
  expect(named.sort()).toEqual(loaded);
  if (loaded.length === 0) return;

  // The model stops answering after 30 requests in a turn.
  for (let start = 0; start < loaded.length; start += 10) {
    const paths = loaded.slice(start, start + 10);
    const { requests } = agent.turn(paths.flatMap((path) => agent.writes(home.path(path), token())));
    expect(
      requests.filter((text) => /refused.*GitHub token/s.test(text)),
      paths.join(),
    ).toHaveLength(paths.length);
  }
  expect(loaded.filter((path) => home.read(path) !== files[path])).toEqual([]);
  home.write(Object.fromEntries(loaded.map((path) => [path, ""])));
  const log = agent.doctor("log", "--lost");
  expect(loaded.filter((path) => !log.includes(files[path].trim()))).toEqual([]);
});

/** Those that start with a dot lie in the home folder, and the others in the project's memory. */
const CORE_FILES = {
  letta: ["persona.md", "human.md", "MEMORY.md"],
  claude: ["MEMORY.md"],
  codex: [".codex/memories_v2/memory_summary.md"],
  gemini: ["MEMORY.md"],
  qwen: ["MEMORY.md", ".qwen/memories/MEMORY.md"],
  openclaw: ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md"],
};

test.each(Object.entries(CORE_FILES))("each memory file that %s loads is guarded and journaled", (name, paths) => {
  const agent = started(name);
  if (name === "codex") agent.extra = [...agent.extra, "-c", "features.memories=true", "-c", "memories.version=v2"];
  const files = paths.map((path) => ({ path, folder: path.startsWith(".") ? agent.home : agent.memory, fact: word() }));
  const holding = (path, text) => (name === "letta" && path !== "MEMORY.md" ? note("core", text) : `v1\n\n${text}\n`);
  for (const { path, folder, fact } of files) folder.write({ [path]: holding(path, fact) });
  if (name === "letta") agent.memory.force();
  agent.doctor("install", "--harness", name);

  const { sent } = agent
    .forgetConversation()
    .turn(files.flatMap(({ path, folder }) => agent.writes(folder.path(path), holding(path, token()))));
  expect(files.filter(({ fact }) => !sent.includes(fact))).toEqual([]);
  expect(files.filter(({ path, folder, fact }) => folder.read(path) !== holding(path, fact))).toEqual([]);
  // The same calls land without the token, so it was the guard that stopped them.
  agent.turn(files.flatMap(({ path, folder }) => agent.writes(folder.path(path), holding(path, "Tea."))));
  expect(files.filter(({ path, folder }) => !folder.read(path).includes("Tea."))).toEqual([]);
  const log = agent.doctor("log", "--all");
  expect(files.filter(({ fact }) => !log.includes(fact))).toEqual([]);
});

test.each(["claude", "gemini", "qwen"])("context names the imports and the renamed files that %s loads", (name) => {
  const agent = new Agent(name);
  agent.project.git("init", "-q");
  const names = ["CLAUDE.md", "GEMINI.md", "QWEN.md", "TEAM.md", "docs/a.md", "docs/b.md", "docs/c.md"];
  const words = Object.fromEntries(names.map((path) => [path, word()]));
  const imports = {
    "CLAUDE.md": "@docs/a.md `@docs/c.md`",
    "TEAM.md": "@docs/a.md `@docs/c.md`",
    "docs/a.md": "@b.md",
  };
  agent.project.write(Object.fromEntries(names.map((path) => [path, `${words[path]} ${imports[path] ?? ""}\n`])));
  agent.project.write({ [`.${name}/settings.json`]: '{"context": {"fileName": "TEAM.md"}}' });
  const { sent } = agent.turn();
  const context = agent.doctor("context");
  expect(names.filter((path) => context.includes(`/${path} `))).toEqual(
    names.filter((path) => sent.includes(words[path])),
  );
  expect(context).toMatch(/docs\/b.md.*Not protected/);
});

test("Codex cuts the project's files where we say that it does", () => {
  const agent = new Agent("codex");
  agent.project.git("init", "-q");
  agent.project.write({ "AGENTS.md": lines(500), "app/AGENTS.md": lines(400) });
  agent.project = agent.project.at("app");
  const { sent } = agent.turn();
  const line = Number(/app\/AGENTS\.md.*from line (\d+) on/.exec(agent.doctor("context"))[1]);
  const texts = agent.project.read("AGENTS.md").split("\n");
  expect([line - 2, line - 1].map((index) => sent.includes(texts[index]))).toEqual([true, false]);
});

describe("the health view says that a memory is not loaded exactly when it is not", () => {
  function observe(agent, memory, path) {
    const { sent } = agent.forgetConversation().turn();
    const said = !/not load|OpenClaw skips|never looks/.test(memory.doctor().stdout);
    return [sent.includes(wordsIn(memory.read(path))[0]), said];
  }
  const [YES, NO] = [
    [true, true],
    [false, false],
  ];

  test("in Claude Code", () => {
    const agent = started("claude");
    const memory = agent.memory.write({ "MEMORY.md": lines(1) });
    const stray = agent.home.at(".claude/memory").write({ "MEMORY.md": lines(1) });
    expect([observe(agent, memory, "MEMORY.md"), observe(agent, stray, "MEMORY.md")]).toEqual([YES, NO]);
    agent.project.write({ ".claude/settings.json": '{"autoMemoryEnabled": false}' });
    expect(observe(agent, memory, "MEMORY.md")).toEqual(NO);
    agent.project.write({ ".claude/settings.json": '{"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}}' });
    expect(observe(agent, memory, "MEMORY.md")).toEqual(NO);
  });

  test("in Codex", () => {
    const agent = new Agent("codex");
    const memory = agent.home.at(".codex/memories_v2").write({ "memory_summary.md": `v1\n${lines(1)}` });
    const now = () => observe(agent, memory, "memory_summary.md");
    expect(now()).toEqual(NO);
    agent.home.write({ ".codex/config.toml": "[features]\nmemories = true\n" });
    agent.doctor("install", "--harness", "codex");
    expect(now()).toEqual(YES);
    agent.home.write({ ".codex/memories/MEMORY.md": "" });
    expect(now()).toEqual(NO);
  });

  test("in Qwen Code", () => {
    const agent = started("qwen");
    const memory = agent.home.at(".qwen/memories").write({ "MEMORY.md": lines(1) });
    expect(observe(agent, memory, "MEMORY.md")).toEqual(YES);
    agent.home.write({ ".qwen/settings.json": '{"memory": {"enableManagedAutoMemory": false}}' });
    expect(observe(agent, memory, "MEMORY.md")).toEqual(NO);
  });

  test("in OpenClaw", () => {
    const agent = started("openclaw");
    const memory = agent.memory.write({ "../../soul.md": lines(1), "SOUL.md": "-> ../../soul.md" });
    expect(observe(agent, memory, "SOUL.md")).toEqual(NO);
    memory.write({ "notes/soul.md": lines(1), "SOUL.md": "-> notes/soul.md" });
    expect(observe(agent, memory, "SOUL.md")).toEqual(NO);
    memory.write({ "SOUL.md": null }).sh("ln notes/soul.md SOUL.md");
    expect(observe(agent, memory, "SOUL.md")).toEqual(NO);
  });
});
