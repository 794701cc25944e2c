// The real harnesses, offline, against a scripted model. Every turn starts the harness anew.
import { describe, expect, test } from "vitest";
import { HEALTHY, note } from "../support/folder.js";
import { SETTINGS } from "../support/home.js";
import { token } from "../support/random.js";
import { Agent, started } from "./support/harness/agent.js";

const OPENING = "memfs-doctor checked your memory";
const NEEDED = "MEMORY COMMIT NEEDED";
const NOTICE = "the agent has ignored its memory reminder";
const REFUSED = "memfs-doctor: commit refused, so nothing was saved";

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const writing = (memory, path, text) => `printf %s ${quoted(text)} >> ${quoted(memory.path(path))}`;
const uncommitted = (memory) => memory.git("status", "--porcelain");

/** Up to the end of its line, or to a harness's closing tag. */
const commitLineIn = (text) => /^git -C .*?(?=<\/|$)/m.exec(text)?.[0];

/** For each request of a turn, whether it brought the model a reminder. */
const reminded = ({ requests }) => requests.map((text) => text.includes(OPENING));

function commitAll(memory, files) {
  memory.write(files).git("init", "-q");
  return memory.force();
}

/** Hooks of the user's own, in a style that a careless rewrite would lose. */
function addUserSettings({ name, home }) {
  if (name === "letta") return home.write({ ".letta/mods/mine.mjs": "export default function activate() {}\n" });
  const mine = [{ hooks: [{ type: "command", command: 'echo ran >> "$HOME/user-hook.log"' }] }];
  const existing = home.has(SETTINGS[name]) ? JSON.parse(home.read(SETTINGS[name])) : {};
  const hooks = { [name === "gemini" ? "BeforeAgent" : "UserPromptSubmit"]: mine };
  home.write({ [SETTINGS[name]]: `${JSON.stringify({ ...existing, hooks }, null, "\t")}\n` });
}

/** Letta keeps files of its own among the mods. */
const modsOf = (home) => Object.entries(home.at(".letta/mods").files()).filter(([path]) => path.endsWith(".mjs"));
const settingsOf = ({ name, home }) => (name === "letta" ? modsOf(home) : home.read(SETTINGS[name]));

describe("a Letta agent commits from its own shell", () => {
  test("a good edit lands, bad ones are refused after every restart, and remind names what is left", () => {
    const agent = started("letta");
    const { memory } = agent;
    expect(agent.doctor("install", memory.dir)).toContain("replaces Letta's pre-commit check");

    const commit = (path, text) => {
      const script = `${writing(memory, path, text)} && cd "$MEMORY_DIR" && git add ${path} && git commit -m Learn -- ${path}`;
      return agent.turn(script).requests.at(-1);
    };
    commit("tea.md", note("tea", "Likes green tea."));
    expect(memory.git("show", "HEAD:tea.md")).toContain("Likes green tea.");
    const head = memory.git("rev-parse", "HEAD");

    for (const path of ["bare.md", "bare-again.md"]) {
      const answer = commit(path, "No frontmatter.\n");
      expect(answer).toContain(`${path} has no frontmatter`);
      expect(answer).toContain(REFUSED);
      memory.git("rm", "-qf", path);
    }
    for (const path of ["deploy.md", "deploy-again.md"]) {
      const answer = commit(path, note("deploy", `Deploys with ${token()}`));
      expect(answer).toContain(`block secret: ${path}`);
      expect(answer).toContain(REFUSED);
      expect(answer).not.toContain(token());
    }
    expect(memory.git("rev-parse", "HEAD")).toBe(head);

    const reminder = agent.doctor("remind", memory.dir);
    expect(reminder).toMatch(/MEMORY COMMIT NEEDED.*deploy\.md/);
    expect(reminder).not.toContain(token());
  });
});

// The tests of one harness are the steps of one story, and need to run in order.
describe.each(["letta", "claude", "codex", "gemini", "qwen"])("the reminder in %s", (name) => {
  // A name that the printed line has to quote, and the harness has to deliver unchanged.
  const PATH = "it's $5 & more.md";
  let agent;
  let memory;
  let before;
  let received;

  test("install sets it up, and healthy memory adds nothing", () => {
    agent = started(name);
    memory = name === "letta" ? agent.memory : commitAll(agent.home.at("my memory"), HEALTHY);
    addUserSettings(agent);
    // Qwen Code stamps its settings with a version when it first reads them.
    if (name === "qwen") agent.turn();
    before = settingsOf(agent);
    agent.home.write({ "user-hook.log": null });
    agent.doctor("install", "--harness", name, memory.dir);

    expect(reminded(agent.turn())).toEqual([false]);
    if (name !== "letta") expect(agent.home.read("user-hook.log")).toBe("ran\n");
  });

  test("an uncommitted edit continues the turn once, though the agent calls a tool and fixes nothing", () => {
    const turn = agent.turn(writing(memory, PATH, note("price", "Tea costs five dollars.")), "true", "true");
    expect(reminded(turn)).toEqual([false, false, true, false]);
    received = turn.requests[2];
    expect(received.split(NEEDED)).toHaveLength(2);
    expect(received).not.toMatch(/blocking error/);
  });

  test("the next turn starts with it, and its line commits as the model received it", () => {
    const line = commitLineIn(received);
    const turn = agent.turn(line);
    expect(turn.requests[0]).toContain(NEEDED);
    expect(uncommitted(memory), `${line}\n${turn.requests[1]}`).toBe("");
    expect(memory.git("show", `HEAD:${PATH}`)).toContain("five dollars");
    expect(commitLineIn(turn.requests[0])).toBe(line);
    expect(reminded(turn)).toEqual([true, false]);
  });

  test("after three ignored turns it stops, and the notice to the person does no harm", () => {
    memory.force();
    const turns = [agent.turn(writing(memory, "persona.md", "I forget to commit.\n"))];
    while (turns.length < 5) turns.push(agent.turn());
    // Only the turn that left the edit is continued. The third ends with the notice.
    expect(turns.map(reminded)).toEqual([[false, false, true], [true], [true], [false], [false]]);
    expect(turns.flatMap(({ requests }) => requests).join()).not.toContain(NOTICE);
    // Codex shows a person nothing of its hooks when it runs headless, nor does Qwen Code when it prints JSON.
    if (name !== "codex" && name !== "qwen") {
      expect(turns.map(({ shown }) => shown.includes(NOTICE))).toEqual([false, false, true, false, false]);
    }
    expect(memory.json("remind")).toMatchObject({ escalate: true });
    expect(uncommitted(memory)).toBe("M persona.md");
  });

  test("uninstall restores the settings, and the reminder is gone", () => {
    agent.doctor("uninstall", "--harness", name, memory.dir);
    expect(settingsOf(agent)).toEqual(before);
    expect(memory.run("git", ["config", "core.hooksPath"]).stdout).toBe("");

    memory.write({ "more.md": note("more") });
    expect(reminded(agent.turn())).toEqual([false]);
  });
});

describe("an install that names no folder", () => {
  const INDEX = "- [Tea](tea.md): how to brew it\n";
  const TEA = "---\nname: tea\ndescription: How to brew it\ntype: user\n---\nAt 80 degrees.\n";

  /** Where an edit takes effect at once, the commit is advice, which waits for the next prompt. */
  function expectReminder(agent, memory, path) {
    const { requests } = agent.turn(writing(memory, path, "One more thing.\n"));
    expect(requests).toHaveLength(agent.name === "letta" ? 3 : 2);
    const text = requests[2] ?? agent.turn().requests[0];
    expect(text).toMatch(/memfs-doctor checked your memory.*commit/is);
    expect(text).toContain(memory.dir);
  }

  function expectGuarded(memory) {
    expect(memory.commit({ "deploy.md": note("deploy", token()) }).output).toContain(REFUSED);
  }

  test("serves a Letta agent that is made afterwards, git hook included", () => {
    const agent = new Agent("letta");
    agent.doctor("install", "--harness", "letta");
    expect(reminded(agent.turn())).toEqual([false]);
    const { memory } = agent;
    expectReminder(agent, memory, "persona.md");

    expectGuarded(memory);
    agent.doctor("uninstall", "--harness", "letta");
    expect(settingsOf(agent)).toEqual([]);
  });

  test("finds Claude Code's own memory, with git or without", () => {
    const agent = new Agent("claude");
    agent.doctor("install", "--harness", "claude");
    expect(reminded(agent.turn())).toEqual([false]);

    const memory = agent.memory.write({ "MEMORY.md": INDEX });
    const turn = agent.turn();
    expect(reminded(turn)).toEqual([true]);
    expect(turn.requests[0]).toMatch(/memfs-doctor checked your memory.*tea\.md/s);

    commitAll(memory, { "tea.md": TEA });
    expectReminder(agent, memory, "tea.md");
    agent.doctor("install", "--harness", "claude");
    expectGuarded(memory);
    agent.doctor("uninstall", "--harness", "claude");
    expect(agent.home.has(SETTINGS.claude)).toBe(false);
  });

  test("finds Gemini CLI's own memory", () => {
    const agent = started("gemini");
    const { memory } = agent;
    commitAll(memory, { "MEMORY.md": INDEX, "tea.md": "At 80 degrees.\n" });
    agent.doctor("install", "--harness", "gemini");
    expectReminder(agent, memory, "tea.md");
    expectGuarded(memory);
  });
});

test("--auto-commit repairs and commits what a Letta agent keeps ignoring, but no secret", () => {
  const agent = started("letta");
  const { memory } = agent;
  agent.doctor("install", "--harness", "letta", "--auto-commit");
  const head = memory.git("rev-parse", "HEAD");
  memory.write({ "tea.md": "Likes green tea.\n", "deploy.md": note("deploy", `Deploys with ${token()}`) });

  agent.turn();
  agent.turn();
  expect(memory.git("rev-parse", "HEAD")).toBe(head);
  const later = [agent.turn(), agent.turn()].flatMap(({ requests }) => requests);

  expect(memory.git("log", "--format=%s", `${head}..`)).toMatch(/^Auto-commit.*$/);
  expect(memory.git("show", "HEAD:tea.md")).toMatch(/^---\nname: .*Likes green tea\.$/s);
  expect(uncommitted(memory)).toBe("?? deploy.md");
  expect(later.join("\n")).toContain("MEMORY AUTO-COMMITTED");
});
