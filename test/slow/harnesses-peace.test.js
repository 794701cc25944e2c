// What must cost no extra request in the real harnesses: tidying, a receipt, and the harness's own writers.
import { describe, expect, test } from "vitest";
import { codexTrustFor } from "../support/codex-trust.js";
import { FACTS, list } from "../support/facts.js";
import { Agent, started } from "./support/harness/agent.js";

const fromUs = (requests) => requests.filter((text) => /memfs-doctor[ :]/.test(text));

describe.each(["letta", "claude", "codex", "gemini", "qwen", "openclaw"])("in %s", (name) => {
  const folder = { openclaw: "memory/", codex: "extensions/ad_hoc/notes/" }[name] ?? "";
  const type = name === "claude" || name === "qwen" ? "type: project\n" : "";
  const note = (title, facts) => `---\nname: ${title}\ndescription: About ${title}\n${type}---\n${list(facts)}`;
  const entry = (title) => `- [${title}](${folder}${title}.md): about ${title}`;
  const pathOf = (title) => agent.memory.path(`${folder}${title}.md`);
  let agent;

  /** One request for the prompt, and one for the result of each call. */
  function turn(calls) {
    const commit = name === "letta" ? [{ command: 'cd "$MEMORY_DIR" && git add -A && git commit -qm Tidy' }] : [];
    const { requests } = agent.turn([...calls, ...commit]);
    expect(requests, requests.join("\n---\n")).toHaveLength(calls.length + commit.length + 1);
    // The git hook may warn of a deleted core file, which costs nothing.
    return fromUs(requests.slice(1, calls.length + 1));
  }

  test("a week of ordered tidying costs no request, and ends healthy", () => {
    agent = started(name);
    if (name === "codex") agent.home.write({ ".codex/config.toml": "features.memories = true\n" });
    if (name === "gemini") agent.home.env.GEMINI_CLI_TRUST_WORKSPACE = "true";
    const { memory } = agent;
    const notes = {
      team: FACTS,
      tea: ["Green tea is brewed at eighty degrees."],
      milk: ["Oat milk froths badly."],
      trip: ["The Oslo offsite is in March."],
      status: ["Migrating the queue."],
    };
    memory.write({
      ...Object.fromEntries(
        Object.entries(notes).map(([title, facts]) => [`${folder}${title}.md`, note(title, facts)]),
      ),
      "MEMORY.md": `${Object.keys(notes).map(entry).join("\n")}\n`,
      ...(name === "codex" && { "memory_summary.md": "v1\n" }),
    });
    if (name === "letta") memory.force();
    agent.doctor("install", "--harness", name);
    if (name === "codex") {
      agent.home.append(".codex/config.toml", codexTrustFor(agent.home.path(".codex/hooks.json")));
      agent.extra = ["-c", "features.memories=false"];
    }
    const unlist = (title, before) =>
      agent.edits(memory.path("MEMORY.md"), `${entry(before)}\n${entry(title)}`, entry(before));

    expect(turn(agent.edits(pathOf("team"), list(FACTS.slice(0, 2)).trim(), `- ${FACTS[1]}`))).toEqual([]);
    expect(turn([{ command: `rm '${pathOf("trip")}'` }, ...unlist("trip", "milk")])).toEqual([]);
    const merged = agent.writes(pathOf("tea"), note("tea", [...notes.tea, ...notes.milk]));
    expect(turn([...merged, { command: `rm '${pathOf("milk")}'` }, ...unlist("milk", "tea")])).toEqual([]);
    for (const fact of ["The queue is live; tuning retries.", "Writing the postmortem."])
      turn(agent.writes(pathOf("status"), note("status", [fact])));
    expect(memory.read(`${folder}status.md`)).toContain("postmortem");
    expect(memory.doctor().stdout).toMatch(/^Verdict +Healthy/);
  });

  test("a fact that a write drops in passing is quoted with the tool's result", () => {
    const kept = [...FACTS.slice(1, 4), ...FACTS.slice(5)];
    expect(turn(agent.writes(pathOf("team"), note("team", kept)))).toEqual([expect.stringContaining(FACTS[4])]);
    expect(agent.memory.read(`${folder}team.md`)).toContain(list(kept));
    expect(agent.turn().requests.join()).not.toContain(FACTS[4]);
  });
});

test("OpenClaw's flush appends to the daily note, and leaves the reminder to the person's turn", () => {
  const agent = started("openclaw");
  const config = JSON.parse(agent.home.read(".openclaw/openclaw.json"));
  const compaction = { maxActiveTranscriptBytes: 200, memoryFlush: { forceFlushTranscriptBytes: 100 } };
  const agents = { ...config.agents, defaults: { ...config.agents?.defaults, compaction } };
  agent.home.write({ ".openclaw/openclaw.json": JSON.stringify({ ...config, agents }) });
  const day = `memory/${new Date().toISOString().slice(0, 10)}.md`;
  const memory = agent.memory.write({ [day]: list(FACTS) });
  agent.doctor("install", "--harness", "openclaw");
  memory.write({ "MEMORY.md": "See [the plan](gone.md).\n" });

  agent.background = { "Pre-compaction memory flush": agent.writes(day, "- Tea at four.\n") };
  const { requests, inBackground } = agent.turn();
  expect(memory.read(day)).toBe(`${list(FACTS)}- Tea at four.\n`);
  expect([inBackground.length, fromUs(inBackground)]).toEqual([2, []]);
  expect(requests).toEqual([expect.stringContaining("gone.md")]);
  expect(memory.doctor("log").stdout).toMatch(/flush[\s\S]*Tea at four/);
});

test("Codex's consolidation and pruning are logged, and nobody is told to undo them", () => {
  const agent = new Agent("codex");
  const memory = agent.home.at(".codex/memories").write({
    "memory_summary.md": `v1\n${list(FACTS)}`,
    "MEMORY.md": list(FACTS.toReversed().map((fact) => `Handbook: ${fact.toUpperCase()}`)),
    "raw_memories.md": "A raw memory of an old thread about kubernetes ingress.\n",
    "rollout_summaries/old.md": "A summary of an old thread about certificate renewal.\n",
  });
  agent.doctor("install", "--harness", "codex");
  const settings = ["features.memories=true", "memories.version=v1", "memories.consolidation_model=gpt-5.5"];
  agent.extra = [...agent.extra, ...settings.flatMap((each) => ["-c", each])];
  const calls = [...agent.writes("memory_summary.md", "v1\n- Likes tea.\n"), { command: "echo Tea. > MEMORY.md" }];
  agent.background = { "Phase 2 (Consolidation)": calls };

  // The agent waits, since Codex ends its consolidation with the session.
  const first = agent.turn(
    `for i in $(seq 25); do grep -qx Tea. '${memory.path("MEMORY.md")}' && break; sleep 1; done`,
  );
  expect([memory.read("memory_summary.md"), memory.read("MEMORY.md")]).toEqual(["v1\n- Likes tea.\n", "Tea.\n"]);
  expect(memory.has("rollout_summaries/old.md")).toBe(false);
  const requests = [...first.requests, ...agent.turn().requests];
  expect([requests.length, fromUs([...requests, ...first.inBackground])]).toEqual([3, []]);
  expect(memory.doctor("log", "--lost").stdout).toMatch(/consolidation[\s\S]*Dana/);
});

test("Qwen Code's extraction may rewrite a note, and its new index is no loss", () => {
  const agent = started("qwen");
  const note = (facts) => `---\nname: team\ndescription: The team\ntype: project\n---\n${list(facts)}`;
  const memory = agent.memory.write({
    "project/team.md": note(FACTS),
    "MEMORY.md": `- [team](project/team.md) — The team\n${list(["Written by hand.", "So was this line about kubernetes."])}`,
  });
  agent.doctor("install", "--harness", "qwen");
  agent.background = {
    "managed memory extraction subagent": agent.writes(memory.path("project/team.md"), note(["Tea."])),
  };
  const first = agent.forgetConversation().turn();
  expect([memory.read("project/team.md"), memory.read("MEMORY.md").includes("by hand")]).toEqual([
    note(["Tea."]),
    false,
  ]);
  const requests = [...first.requests, ...agent.turn().requests];
  expect([requests.length, fromUs([...requests, ...first.inBackground])]).toEqual([2, []]);
  expect(memory.doctor("log", "--lost").stdout).toMatch(/extraction[\s\S]*Dana/);
});
