import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Folder } from "../../../support/folder.js";
import { executableOf, nodeFor } from "./download.js";
import { HARNESSES } from "./harnesses.js";

const ONE_TURN = fileURLToPath(new URL("one-turn.js", import.meta.url));

/** A real harness with a home and a project of its own. Linux only: `unshare` and `ip` keep it off the network. */
export class Agent {
  /** What the harness needs to go on with its conversation, and its `memoryDir`. */
  state = {};
  /** For the next turn, the calls of the harness's background agents, each by some words of its prompt. */
  background = {};
  #turns = 0;

  constructor(name) {
    this.name = name;
    /** More arguments for the harness. */
    this.extra = HARNESSES[name].extra ?? [];
    this.home = new Folder();
    this.home.env = { HOME: this.home.dir };
    this.project = this.home.at("project");
    for (const path of ["project", "tmp"]) mkdirSync(this.home.path(path));
  }

  /** Any folder, as this user's commands see it. */
  folder = (dir) => Object.assign(new Folder(dir), { env: this.home.env });

  /** Runs one of our commands in the project, and gives its output. It throws if the command fails. */
  doctor(...args) {
    const { status, output } = this.project.doctor(...args);
    if (status !== 0) throw new Error(`memfs-doctor ${args.join(" ")} exited ${status}:\n${output}`);
    return output;
  }

  /** Where the harness keeps this project's memory. It needs a turn first. */
  get memory() {
    return this.folder(this.state.memoryDir);
  }

  /** Answers that use the harness's own file tools. An edit replaces whole lines. */
  writes = (path, text) => HARNESSES[this.name].write(path, text);
  edits = (path, from, to) => HARNESSES[this.name].edit(path, from, to);

  /** The next turn starts a new conversation, which reads the memory again. */
  forgetConversation() {
    delete this.state.conversationId;
    return this;
  }

  /**
   * Starts the harness anew for one prompt. The model gives the first answer to the prompt, and each further one to a
   * continuation. An answer is a shell command, a list of tool calls, or "" to only talk. `requests` has what was new
   * in each request to the model, `sent` is the whole of the first, and `shown` is what the person saw.
   */
  turn(...steps) {
    const { name, home, project, state, extra, background } = this;
    this.background = {};
    const answers = steps.map((answer) => (typeof answer === "string" && answer ? [{ command: answer }] : [...answer]));
    const env = {
      ...home.env,
      TMPDIR: home.path("tmp"),
      PATH: `${dirname(nodeFor(name))}:/usr/bin:/bin`,
      GIT_CONFIG_GLOBAL: process.env.GIT_CONFIG_GLOBAL,
      ...{ SHELL: "/bin/bash", LANG: "C.UTF-8", NO_COLOR: "1", DO_NOT_TRACK: "1" },
    };
    const prompt = `This is prompt ${++this.#turns}.`;
    const job = {
      name,
      executable: executableOf(name),
      cwd: project.dir,
      env,
      prompt,
      answers,
      background,
      extra,
      state,
    };
    const namespace = process.getuid() === 0 ? ["--net"] : ["--net", "--map-root-user"];
    const script = 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"';
    const ran = project.run("unshare", [...namespace, "sh", "-c", script, "sh", process.execPath, ONE_TURN], {
      input: JSON.stringify(job),
    });
    if (ran.status !== 0) throw new Error(`Cannot run ${name}: ${ran.output}`);

    const { status, stdout, stderr, requests, inBackground, state: next } = JSON.parse(ran.stdout);
    if (status !== 0 || requests.length === 0) throw new Error(`${name} failed (${status}):\n${stdout}\n${stderr}`);
    this.state = next;
    return {
      requests: requests.map(latest),
      sent: textOf(requests[0]),
      shown: stdout + stderr,
      inBackground: inBackground.map(latest),
    };
  }
}

/** An agent that has had a turn, so that its harness has made its folders. */
export function started(name) {
  const agent = new Agent(name);
  agent.turn();
  return agent;
}

const textOf = (messages) => messages.map(({ text }) => text).join("\n");

/** What a request adds to the conversation: the text after the model's last words. */
const latest = (messages) =>
  textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant" || role === "model") + 1));
