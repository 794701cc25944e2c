// What a harness runs on every turn, through the entries that `install --harness` writes, with the journal on.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { BIN } from "../test/support/folder.js";
import { token } from "../test/support/random.js";
import { generateIn } from "./layouts.js";
import { edit, settle } from "./memories.js";
import { git, run } from "./process.js";

/** Claude Code's entries in a home of their own. Without a memory, the project's own is made and found at each call. */
function agent(root, makeMemory, isNamed) {
  const home = mkdtempSync(join(root, "home-"));
  const project = join(home, "app");
  mkdirSync(project);
  cpSync(join(homedir(), ".gitconfig"), join(home, ".gitconfig"));
  const env = { ...process.env, HOME: home };
  const memory = makeMemory(join(home, ".claude/projects", project.replace(/[^A-Za-z0-9]/g, "-"), "memory"));
  run([process.execPath, BIN, "install", "--harness", "claude", ...(isNamed ? [memory.dir] : [])], {
    env,
    cwd: project,
  });
  assert.ok(existsSync(join(home, ".local/share/memfs-doctor/journals")), "there is no journal");
  const { hooks } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));

  const job = (event, fields, rest) => ({
    cwd: project,
    env,
    command: ["sh", "-c", hooks[event][0].hooks[0].command],
    input: () => JSON.stringify({ hook_event_name: event, session_id: "one", cwd: project, ...fields() }),
    ...rest,
  });
  const call = ({ command, input, cwd }) => run(command, { input: input(), cwd, env });
  const write = (path, content) => ({ tool_name: "Write", tool_input: { file_path: path, content } });
  const refusal = call(job("PreToolUse", () => write(join(memory.dir, memory.notes[0]), token())));
  assert.match(refusal, /deny/, "the guard is not running");
  return { memory, project, job, call, write };
}

const isSilent = (output) => assert.equal(output, "");
const NO_FIELDS = () => ({});

function quietTurn({ job, call }) {
  const start = job("UserPromptSubmit", NO_FIELDS, { verify: isSilent });
  // Whatever there is to say is said in the first turns.
  for (let turn = 0; turn < 5; turn++) for (const each of [start, job("Stop", NO_FIELDS)]) call(each);
  return start;
}

/** The call at the end of a turn in which the agent added to one note. */
function turnWithEdit({ memory, job, call }, { commits = false } = {}) {
  let path;
  function before() {
    if (commits) git(memory.dir, "commit", "-qam", "Update", "--allow-empty", "--no-verify");
    call(job("UserPromptSubmit", NO_FIELDS));
    path = edit(memory);
    settle();
  }
  return job("Stop", NO_FIELDS, {
    before,
    verify: commits ? (output) => assert.ok(output.includes(path), output) : isSilent,
  });
}

/** The call at the start of the next turn. */
function promptAfterEdit(made, options) {
  const end = turnWithEdit(made, options);
  function before() {
    end.before();
    made.call(end);
    if (options?.commits) git(made.memory.dir, "commit", "-qam", "Update", "--no-verify");
  }
  return made.job("UserPromptSubmit", NO_FIELDS, { before });
}

function healthAfterEdit(made) {
  const { before, cwd, env } = promptAfterEdit(made);
  const verify = (output) => assert.match(output, /Verdict/);
  return {
    before,
    cwd,
    env,
    command: ["sh", "-c", '"$@" || [ $? = 1 ]', "sh", process.execPath, BIN, made.memory.dir],
    verify,
  };
}

/** The second write to a note in one turn makes the guard save what the first one left. */
function guardedWrite({ memory, job, write }, { isSecond = false } = {}) {
  let path;
  function before() {
    path = memory.text.pick(memory.notes);
    if (isSecond) edit(memory, path);
    settle();
  }
  const fields = () => {
    const file = join(memory.dir, path);
    return write(file, readFileSync(file, "utf8") + memory.text.addition(path, memory.notes));
  };
  return job("PreToolUse", fields, { before, verify: isSilent });
}

const writeOutside = ({ project, job, write }) =>
  job("PreToolUse", () => write(join(project, "index.js"), "export {};\n"), { verify: isSilent });

export function turnsWithoutGit({ root, seed }, notes) {
  const fresh = () => agent(root, (dir) => generateIn(root, "claude", notes, seed, dir));
  return {
    "quiet turn": () => quietTurn(fresh()),
    "turn with one edit": () => turnWithEdit(fresh()),
    "guard outside a memory": () => writeOutside(fresh()),
    "guard inside a memory": () => guardedWrite(fresh()),
    "guard on a second write": () => guardedWrite(fresh(), { isSecond: true }),
  };
}

export function turnsWithGit({ root, fresh }, files) {
  const made = (options) => agent(root, () => fresh(files, options), true);
  return {
    "sick quiet turn": () => quietTurn(made({ breakEvery: 10 })),
    "sick turn with one edit": () => turnWithEdit(made({ breakEvery: 10 }), { commits: true }),
    "sick prompt after an edit": () => promptAfterEdit(made({ breakEvery: 10 }), { commits: true }),
    "guard inside a memory": () => guardedWrite(made()),
  };
}

/** For a copy of someone's memory, which may have anything to say. */
export function turnsIn({ root }, copy) {
  const made = () => agent(root, copy, true);
  return {
    "quiet turn": () => quietTurn(made()),
    "turn with one edit": () => ({ ...turnWithEdit(made()), verify: undefined }),
    "prompt after an edit": () => promptAfterEdit(made()),
    "health after an edit": () => healthAfterEdit(made()),
    "guard inside a memory": () => guardedWrite(made()),
  };
}
