// Hermes Agent is not run here. These tests hold us to its hook contract, as its source gives it.
import matter from "gray-matter";
import { afterEach, describe, expect, test, vi } from "vitest";
import { install } from "../../src/api/install.js";
import { harnessNamed } from "../../src/harness/harnesses.js";
import { harnessStatuses } from "../../src/harness/status.js";
import { FACTS } from "../support/folder.js";
import { person } from "../support/home.js";
import { token } from "../support/random.js";

afterEach(() => vi.unstubAllEnvs());

const CONFIG = ".hermes/config.yaml";
const ENTRIES = FACTS.replaceAll("\n", "\n§\n");
const { yaml } = matter.engines;

function hermes(config) {
  const { home, project } = person({ [CONFIG]: config ?? null, ".hermes/memories/MEMORY.md": ENTRIES });
  const hooks = (file = CONFIG) => yaml.parse(home.read(file)).hooks;

  /** As Hermes does it: the matcher must fit the whole name, and no shell starts the command. */
  function fire(hook_event_name, tool_name = null, tool_input = null) {
    const { command, matcher } = hooks()[hook_event_name].at(-1);
    if (matcher && !new RegExp(`^(${matcher})$`).test(tool_name)) return "";
    const [program, ...args] = command.split(" ");
    const input = JSON.stringify({
      hook_event_name,
      tool_name,
      tool_input,
      session_id: "s",
      cwd: project.dir,
      extra: {},
    });
    const { status, stdout } = project.run(program, args, { input });
    expect(status).toBe(0);
    return stdout && JSON.parse(stdout);
  }
  return { home, project, hooks, fire, memory: home.at(".hermes/memories") };
}

describe("its config", () => {
  test.each([
    undefined,
    "# Mine\nmodel: x # the best\n\n# The end\n",
    "model: x",
    "\ufeffhooks: {} # none yet\r\nmemory:\r\n  memory_enabled: true\r\n",
    "hooks:\n    # Lint\n    pre_tool_call:\n    -   command: mine\n        matcher: terminal # only\n    pre_llm_call: []\n\n# Next\nprompt: |\n  hooks:\n  - a\n",
  ])("%j gains only our entries, and comes back byte for byte", (text) => {
    const { home, project, hooks } = hermes(text);
    expect(project.doctor("install", "--harness", "hermes").status).toBe(0);
    const { hooks: own = {}, ...rest } = yaml.parse(text ?? "") ?? {};
    expect(yaml.parse(home.read(CONFIG))).toMatchObject(rest);
    expect(hooks().pre_tool_call).toEqual([
      ...(own.pre_tool_call ?? []),
      {
        matcher: "memory|write_file|patch|terminal",
        command: expect.stringMatching(/guard --harness hermes$/),
        timeout: 10,
      },
    ]);
    for (const [comment] of text?.matchAll(/#.*/g) ?? []) expect(home.read(CONFIG)).toContain(comment);
    expect(project.doctor("install", "--harness", "hermes").stdout).toContain("already installed");
    project.doctor("uninstall", "--harness", "hermes");
    expect(home.files()[CONFIG]).toBe(text);
  });

  test("is cleared of our entries after Hermes has written it in its own style", () => {
    const { home, project } = hermes("model: x\n");
    project.doctor("install", "--harness", "hermes");
    home.write({ [CONFIG]: yaml.stringify(yaml.parse(home.read(CONFIG)), { lineWidth: 40, noArrayIndent: true }) });
    project.doctor("uninstall", "--harness", "hermes");
    expect(home.read(CONFIG)).toBe("model: x\n");
  });

  test.each(["a: [", "hooks: { pre_llm_call: [{ command: mine }] }\n", "- a\n"])("%j is left alone", async (text) => {
    const { home } = hermes(text);
    vi.stubEnv("HOME", home.dir);
    await expect(install(undefined, { harness: "hermes" })).rejects.toThrow("left alone");
    expect(home.read(CONFIG)).toBe(text);
  });
});

test("its hooks are live, in each profile, once the person has accepted them there", () => {
  const { home, project, hooks } = hermes();
  home.write({ ".hermes/profiles/work/memories/USER.md": "Tea.\n" });
  project.doctor("install", "--harness", "hermes");
  vi.stubEnv("HOME", home.dir);
  const live = () =>
    ["", "profiles/work"].map((each) => harnessStatuses(home.path(`.hermes/${each}/memories`))[0].guard.reason);
  expect(live()).toEqual(["untrusted", "untrusted"]);
  const approvals = Object.entries(hooks(".hermes/profiles/work/config.yaml")).map(([event, [{ command }]]) => ({
    event,
    command,
  }));
  home.write({ ".hermes/profiles/work/shell-hooks-allowlist.json": JSON.stringify({ approvals }) });
  expect(live()).toEqual(["untrusted", undefined]);
});

test("it gets the guard, the reminder and the journal", () => {
  const { project, memory, fire } = hermes();
  project.doctor("install", "--harness", "hermes");
  const blocked = { decision: "block", reason: expect.stringContaining("GitHub") };
  expect([
    fire("pre_llm_call"),
    fire("pre_tool_call", "memory", { action: "add", target: "user", content: `Deploys with ${token()}` }),
    fire("pre_tool_call", "write_file", { path: "~/.hermes/memories/USER.md", content: token() }),
    fire("pre_tool_call", "terminal", { command: `echo ${token()} >> ~/.hermes/memories/USER.md` }),
    fire("pre_tool_call", "memory", { action: "add", target: "memory", content: "Likes tea." }),
  ]).toEqual(["", blocked, blocked, blocked, ""]);

  memory.write({ "MEMORY.md": "" });
  expect(fire("on_session_end")).toBe("");
  expect(fire("pre_llm_call")).toEqual({ context: expect.stringContaining("MEMORY.md") });
  memory.doctor("restore");
  expect(memory.read("MEMORY.md").trimEnd()).toBe(ENTRIES);
});

test.each([
  [{ action: "add", content: " D " }, "A a\n§\nB b\n§\nD"],
  [{ action: "replace", old_text: "a", new_text: "C" }, "C\n§\nB b"],
  [
    {
      operations: [
        { action: "remove", old_text: "b" },
        { action: "patch", old_text: "a", content: "c" },
      ],
    },
    "A c",
  ],
])("its memory tool given %j", (input, expected) => {
  const [{ apply }] = harnessNamed("hermes").hooks.fileTools.memory(input);
  expect(apply("A a\n§\nB b\n")).toBe(expected);
});
