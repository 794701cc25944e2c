// OpenClaw's plugin and Letta's mod, as installed, inside a stand-in for the harness.
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { FACTS } from "../support/folder.js";
import { person, withPlugin } from "../support/home.js";
import { token } from "../support/random.js";

const COPY = ".local/share/memfs-doctor";
const DAY = "memory/2026-01-05.md";

function openclaw(files = {}) {
  const { home, project } = person();
  const workspace = home.at(".openclaw/workspace").write({ "SOUL.md": "Kind.\n", ...files });
  project.doctor("install", "--harness", "openclaw");

  /** The replies to some events, each `[name, event, context]`, and then the warnings. */
  const send = (...events) =>
    withPlugin(
      home,
      ".openclaw/extensions/memfs-doctor/index.mjs",
      `const [replies, warnings] = [[], []];
      plugin.register({
        logger: { warn: (text) => warnings.push(text) },
        runtime: { agent: { resolveAgentWorkspaceDir: () => "${workspace.dir}" } },
        on: (name, handler) => (on[name] = handler),
        registerAgentToolResultMiddleware: (handler) => (on.result = handler),
      });
      for (const [name, event, context] of ${JSON.stringify(events)})
        replies.push(await on[name](event, { sessionId: "s", runId: "r", ...context }));
      console.log(JSON.stringify([...replies, ...warnings]));`,
    );
  return { home, workspace, send };
}

const calling = (toolName, params, context) => ["before_tool_call", { toolName, params }, context];
const start = (context) => ["before_prompt_build", {}, context];
const blocked = (words) => ({ block: true, blockReason: expect.stringMatching(words) });

describe("OpenClaw's flush", () => {
  const flush = { runId: "flush" };
  const write = (content, context) => calling("write", { path: DAY, content }, context);

  test("appends, so only a secret is refused", () => {
    const { send } = openclaw({ [DAY]: `${FACTS}\n` });
    const begun = start({ ...flush, trigger: "memory" });
    expect(send(begun, write("- Tea.\n", flush), write(token(), flush), write("- Tea.\n"))).toEqual([
      null,
      null,
      blocked(/GitHub/),
      blocked(/./),
    ]);
    expect(send(write("- Milk.\n", { sessionKey: "agent:main:internal-session-effects:1" }))).toEqual([null]);
  });

  test("leaves the reminder to the person's turn", () => {
    const { workspace, send } = openclaw();
    workspace.write({ "MEMORY.md": "See [the plan](gone.md).\n" });
    expect(
      send(
        start({ ...flush, trigger: "memory" }),
        ["result", { result: { content: [] } }, flush],
        ["before_agent_finalize", {}, { ...flush, trigger: "memory" }],
        start({ trigger: "user" }),
      ),
    ).toEqual([null, null, null, { prependContext: expect.stringContaining("gone.md") }]);
  });
});

test("OpenClaw's agent gets a receipt with the result of its write", () => {
  const facts = [
    "Dana runs billing.",
    "Staging is rebuilt nightly.",
    "Invoices are archived.",
    "Priya reviews exports.",
  ];
  const list = (some) => some.map((fact) => `- ${fact}\n`).join("");
  const { workspace, send } = openclaw({ "memory/team.md": list(facts) });
  const result = ["result", { result: { content: [] } }];
  const content = list(facts.slice(1));
  expect(send(start(), calling("write", { path: "memory/team.md", content }))).toEqual([null, null]);
  workspace.write({ "memory/team.md": content });
  expect(send(result, result)).toEqual([
    { result: { content: [{ type: "text", text: expect.stringContaining("Dana") }] } },
    null,
  ]);
});

describe("a write is known", () => {
  const { home, workspace, send } = openclaw({ "MEMORY.md": "- The staging password: ＴＢＤ\n\n# Tea\n\n- Green.\n" });
  const replies = (...paths) => send(...paths.map((path) => calling("write", { path, content: token() })));

  test("under any spelling of its path", () => {
    home.write({ ".openclaw/openclaw.json": "{ agents: { defaults: { sandbox: { mode: 'all' } } } }" });
    const url = pathToFileURL(workspace.path("MEMORY.md")).href;
    const paths = [
      "@MEMORY.md",
      `@${workspace.path("MEMORY.md")}`,
      url,
      "/workspace/MEMORY.md",
      "file:///workspace/MEMORY.md",
    ];
    expect(replies(...paths)).toEqual(paths.map(() => blocked(/[^@/]MEMORY\.md/)));
  });

  test("and none of those makes a file outside part of the memory", () => {
    const outside = home.path("deploy.env");
    expect(replies(`@${outside}`, pathToFileURL(outside).href, "~/deploy.env")).toEqual([null, null, null]);
  });

  test("in the place where a loose match puts it", () => {
    const edits = [{ oldText: "TBD", newText: "Vk7#mq2Lx9!w" }];
    expect(send(calling("edit", { path: "MEMORY.md", edits }))).toEqual([
      blocked(/password/),
      expect.stringContaining("notSecrets"),
    ]);
  });
});

describe("the person hears once", () => {
  test.each([
    ["of a program that fails", "process.exit(3)", /workspace is not fully protected.*failed \(3\)/],
    ["or answers nonsense", "console.log('{')", /no readable answer/],
  ])("%s", (_, program, words) => {
    const { home, workspace, send } = openclaw();
    home.write({ [`${COPY}/openclaw/start.cjs`]: program });
    expect(send(start(), start())).toEqual([null, null, expect.stringMatching(words)]);
    home.doctor("install", "--harness", "openclaw");
    expect(workspace.doctor().stdout).toMatch(/Reminder +failed at its last run/);
    send(start());
    expect(workspace.doctor().stdout).toMatch(/Reminder +OpenClaw: live/);
  });

  test("of a plugin that cannot load", () => {
    const { home, send } = openclaw();
    home.write({ [COPY]: null });
    expect(send()).toEqual([expect.stringContaining("install --harness openclaw")]);
  });

  test("of a launcher that finds no Node", () => {
    const { home, project, call } = person();
    project.doctor("install", "--harness", "claude");
    const launcher = `${COPY}/claude/memfs-doctor`;
    home.write({ [launcher]: home.read(launcher).replace(/for node in .*;/, "for node in no-such-node;") });
    expect([call("claude", "Stop"), call("claude", "Stop")]).toEqual([
      { systemMessage: expect.stringMatching(/no Node/) },
      "",
    ]);
  });
});
