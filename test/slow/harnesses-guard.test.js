// The guard and the journal in the real harnesses, after one `install --harness` that names no folder.
import { describe, expect, test } from "vitest";
import { codexTrustFor } from "../support/codex-trust.js";
import { FACTS, note } from "../support/folder.js";
import { token } from "../support/random.js";
import { Agent, started } from "./support/harness/agent.js";

const TEA = "Green tea is brewed at eighty degrees for two minutes, and black tea with boiling water for four.";
const WORK = "The release goes out on the first Tuesday of the month, once the nightly build has passed twice.";

/** Up to the end of its line, or to a harness's closing tag. */
const restoreLineIn = (text) => /^\S.* restore .*?(?=<\/|$)/m.exec(text)?.[0];

const notes = (folder) => ({
  [`${folder}tea.md`]: note("tea", `${TEA}\n${FACTS}`),
  [`${folder}work.md`]: note("work", `${WORK}\n${WORK.split(" ").reverse().join(" ")}`),
  "MEMORY.md": `- [Tea](${folder}tea.md): brewing\n- [Work](${folder}work.md): releases\n`,
});

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

// The tests of one harness are the steps of one story, and need to run in order.
describe.each(["letta", "claude", "codex", "gemini", "qwen", "openclaw"])("the guard in %s", (name) => {
  // In Codex's memory, a change from the shell to any other folder is taken for its consolidation.
  const files =
    name === "codex" ? inFolder("extensions/ad_hoc/notes/", notes("")) : notes(name === "openclaw" ? "memory/" : "");
  const [tea, work, index] = Object.keys(files);
  let agent;
  let memory;

  test("a token never reaches the disk, the model is told why, and good writes land", () => {
    agent = started(name);
    memory = agent.memory.write({ ...files, ...(name === "codex" && { "memory_summary.md": "v1\n" }) });
    if (name === "letta") memory.force();
    agent.doctor("install", "--harness", name);

    const { requests } = agent.turn([
      ...agent.writes(memory.path("deploy.md"), note("deploy", `Deploys with ${token()}`)),
      ...agent.edits(memory.path(tea), TEA, `${TEA} Order it with ${token(2)}`),
      ...agent.edits(memory.path(work), WORK, `${WORK} Never on a Friday.`),
      ...agent.writes(agent.project.path("outside.md"), `${token(3)}\n`),
    ]);
    const refusals = requests.filter((text) => /memfs-doctor.*refused.*GitHub/is.test(text));
    expect(refusals, requests.slice(1).join("\n---\n")).toHaveLength(2);
    expect([memory.has("deploy.md"), memory.read(tea)]).toEqual([false, files[tea]]);
    expect(memory.read(work)).toContain("Never on a Friday.");
    expect(agent.project.read("outside.md")).toContain(token(3));
  });

  test("nor does one that the shell would write", () => {
    const { requests } = agent.turn([
      { command: `cat >> '${memory.path(tea)}' <<'EOF'\n${token(4)}\nEOF` },
      { command: `cd '${memory.dir}' && { echo Key:; echo ${token(4)}; } | tee -a ${tea}` },
      { command: `bash -c 'echo ${token(4)} >> "${memory.path(tea)}"'` },
      { command: `/bin/sh -ec 'echo ${token(4)} >> "${memory.path(tea)}"'` },
    ]);
    const refusals = requests.slice(0, 5).map((text) => text.match(/memfs-doctor refused/g)?.length);
    expect(refusals).toEqual([undefined, 1, 1, 1, 1]);
    expect(memory.read(tea)).toBe(files[tea]);
  });

  test("notes destroyed from the shell are reported, and the printed line brings every word back", () => {
    const before = [tea, work, index].map(memory.read);
    const wipe = agent.turn(`cd '${memory.dir}' && rm ${tea} ${work} && : > ${index}`);
    const line = restoreLineIn(wipe.requests.slice(1).join("\n"));
    expect(line, wipe.requests.slice(1).join("\n---\n")).toBeDefined();
    const { requests } = agent.turn(line);
    expect(memory.has(tea), `${line}\n${requests[1]}`).toBe(true);
    expect([tea, work, index].map(memory.read)).toEqual(before);
  });

  test("after uninstall, the write goes ahead", () => {
    agent.doctor("uninstall", "--harness", name);
    agent.turn(agent.writes(memory.path("deploy.md"), note("deploy", token())));
    expect(memory.read("deploy.md")).toContain(token());
  });
});

test("Letta's second look at a call does not refuse the repeat of a rewrite", () => {
  const agent = started("letta");
  const memory = agent.memory.force({ "human.md": note("human", `${FACTS}\n${TEA}\n${WORK}`) });
  agent.doctor("install", "--harness", "letta");
  const rewrite = agent.writes(memory.path("human.md"), note("human", "Moved away."));
  agent.turn(rewrite);
  expect(memory.read("human.md")).toContain(TEA);
  agent.turn(rewrite);
  expect(memory.read("human.md")).toBe(note("human", "Moved away."));
});

test("Letta's agent learns why a write in its script was refused", () => {
  const agent = started("letta");
  agent.doctor("install", "--harness", "letta");
  const args = { file_path: agent.memory.path("deploy.md"), content: note("deploy", token()) };
  const { requests } = agent.turn([{ name: "CodeMode", args: { code: `await tools.Write(${JSON.stringify(args)})` } }]);
  expect([requests[1], agent.memory.has("deploy.md")]).toEqual([expect.stringMatching(/refused.*GitHub/s), false]);
});

test("Gemini CLI's agent cannot commit a token from its shell, where no git hook runs", () => {
  const agent = started("gemini");
  const memory = agent.memory.write(notes(""));
  memory.git("init", "-q");
  const head = memory.force().git("rev-parse", "HEAD");
  expect(agent.doctor("install", "--harness", "gemini")).toContain("runs no git hook");

  memory.write({ "deploy.md": token() }).append("tea.md", "No sugar.\n");
  const { requests } = agent.turn(`cd '${memory.dir}' && git add -A && git commit -m Learn`);
  expect([requests[1], memory.git("rev-parse", "HEAD")]).toEqual([expect.stringContaining("deploy.md"), head]);
  agent.turn(`git -C '${memory.dir}' commit -m Learn -- tea.md`);
  expect(memory.git("show", "HEAD:tea.md")).toContain("No sugar.");
});

test("a Claude Code sub-agent is guarded, and hears of its own memory before it stops", () => {
  const agent = new Agent("claude");
  agent.home.write({
    ".claude/agents/review.md": "---\nname: review\ndescription: Reviews\nmemory: project\n---\nGo.\n",
  });
  agent.doctor("install", "--harness", "claude");
  const memory = agent.project.at(".claude/agent-memory/review");
  const args = { subagent_type: "review", description: "Review", prompt: "Go.", run_in_background: false };
  const { requests } = agent.turn([
    { name: "Agent", args },
    ...agent.writes(memory.path("a.md"), token()),
    { command: `echo ${token()} | sed '' > '${memory.path("MEMORY.md")}'` },
  ]);
  expect(memory.has("a.md")).toBe(false);
  expect(requests[4]).toMatch(/SECRET IN MEMORY/);
});

test("the health view calls Codex's hooks live exactly when Codex runs them", () => {
  const agent = new Agent("codex");
  agent.extra = [];
  const memory = agent.home.at("memory").write(notes(""));
  const install = (...flags) =>
    agent.doctor("install", "--harness", "codex", "--layout", "plain", ...flags, memory.dir);
  const observe = () => {
    memory.write({ "a.md": null });
    agent.turn(agent.writes(memory.path("a.md"), token()));
    return { refuses: !memory.has("a.md"), saysNotLive: /not live/.test(memory.doctor().stdout) };
  };
  install();
  expect(observe()).toEqual({ refuses: false, saysNotLive: true });
  agent.home.write({ ".codex/config.toml": codexTrustFor(agent.home.path(".codex/hooks.json")) });
  expect(observe()).toEqual({ refuses: true, saysNotLive: false });
  agent.home.write({ ".codex/hooks.json": agent.home.read(".codex/hooks.json").replaceAll(": 10", ": 11") });
  expect(observe()).toEqual({ refuses: false, saysNotLive: true });
});

test("OpenClaw loads the plugin from a config with comments and an allow list", () => {
  const agent = started("openclaw");
  const config = agent.home
    .read(".openclaw/openclaw.json")
    .replace("{", "{\n  // Mine\n  plugins: { allow: ['memory-core',], /* and no others */ },");
  agent.home.write({ ".openclaw/openclaw.json": config });
  agent.doctor("install", "--harness", "openclaw");
  agent.turn([...agent.writes("memory/2026-01-05.md", token()), ...agent.writes("@memory/2026-01-05.md", token())]);
  expect(agent.memory.has("memory/2026-01-05.md")).toBe(false);
  agent.doctor("uninstall", "--harness", "openclaw");
  expect(agent.home.read(".openclaw/openclaw.json")).toBe(config);
});

test.each(["letta", "gemini", "openclaw"])("%s goes on writing when our installed copy is gone", (name) => {
  const agent = new Agent(name);
  agent.doctor("install", "--harness", name);
  agent.home.write({ ".local/share/memfs-doctor": null });
  agent.turn(agent.writes(agent.project.path("a.md"), "Tea.\n"));
  expect(agent.project.read("a.md")).toBe("Tea.\n");
});
