// Runs one turn of a harness against the scripted model. It reads a job from stdin and prints what happened, as JSON.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { json, text } from "node:stream/consumers";
import { HARNESSES } from "./harnesses.js";
import { startMockModel } from "./mock-model.js";

const TIMEOUT = 180_000;

/** The harness gets a process group of its own, so that whatever it leaves running can be ended with it. */
async function run(executable, args, options) {
  const limits = { detached: true, timeout: TIMEOUT, killSignal: "SIGKILL" };
  const child = spawn(executable, args, { ...options, ...limits, stdio: ["ignore", "pipe", "pipe"] });
  const streams = Promise.all([text(child.stdout), text(child.stderr)]);
  const [status] = await once(child, "exit");
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is already empty.
  }
  const [stdout, stderr] = await streams;
  return { status, stdout, stderr };
}

/** The JSON objects in a harness's output, which is one document or one a line. */
const eventsIn = (stdout) =>
  [stdout, ...stdout.split("\n")].flatMap((line) => {
    try {
      return JSON.parse(line) ?? [];
    } catch {
      return [];
    }
  });

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) throw new Error("The network is not loopback-only");

const { name, executable, cwd, env, prompt, answers, background, extra, state } = await json(process.stdin);
const { prepare, args, remember, background: idle = [] } = HARNESSES[name];
const model = await startMockModel(answers, {
  ...background,
  ...Object.fromEntries(idle.filter((words) => !background[words]).map((words) => [words, []])),
});
const result = await run(executable, args({ prompt, state, extra, calls: answers.flat() }), {
  cwd,
  env: { ...env, ...prepare({ home: env.HOME, url: model.url }) },
});
model.close();
console.log(
  JSON.stringify({
    ...result,
    // Side requests, such as those for a title, offer no tools.
    requests: model.requests.filter(({ main }) => main).map(({ messages }) => messages),
    inBackground: model.requests.filter(({ side }) => side in background).map(({ messages }) => messages),
    state: { ...state, ...remember(eventsIn(result.stdout), { home: env.HOME, cwd }) },
  }),
);
