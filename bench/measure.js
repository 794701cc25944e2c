import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { answers, run } from "./process.js";

const MAX_RUNS = 15;
const MIN_RUNS = 3;
/** A row gets no more than its minimum of runs once they have taken this long. */
const BUDGET_MS = 2500;
/** A first run as long as this has no use for a warm-up, and is the only one. */
const ONCE_MS = 8000;

const BARE_NODE = { command: [process.execPath, "-e", "0"] };
const HAS_GNU_TIME = answers("time", "-f", "%M", "true");

/** Thrown by a peer that cannot be had here. */
export class Missing extends Error {}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** One run, in milliseconds. `before` and `verify` are not timed. */
function time({ before, call, command, cwd, env, input, status, verify }, wrapper = []) {
  before?.();
  const options = { cwd, env, input: input?.(), status };
  const start = performance.now();
  const output = call ? call() : run([...wrapper, ...command], options);
  const ms = performance.now() - start;
  verify?.(output);
  return ms;
}

/** One run, with the peak memory of the largest process in it. */
function weigh(job) {
  if (job.call || !HAS_GNU_TIME) return { ms: time(job) };
  const file = join(homedir(), "peak");
  const ms = time(job, ["time", "-q", "-f", "%M", "-o", file]);
  return { ms, megabytes: Number(readFileSync(file, "utf8")) / 1024 };
}

/** Yields after each run, so that rows can take turns. */
function* sample({ prepare }) {
  const job = prepare();
  yield;
  const warmUp = weigh(job);
  if (warmUp.ms > ONCE_MS) {
    return { ...warmUp, nodeMs: median(Array.from({ length: 7 }, () => time(BARE_NODE))), runs: 1 };
  }
  const [runs, starts] = [[], []];
  while (runs.length < MIN_RUNS || (runs.length < MAX_RUNS && runs.length * median(runs) < BUDGET_MS)) {
    yield;
    starts.push(time(BARE_NODE));
    runs.push(time(job));
  }
  // Weighed again, because the warm-up had no cache.
  return { ms: median(runs), nodeMs: median(starts), runs: runs.length, megabytes: weigh(job).megabytes };
}

/** Runs the rows in turn, with a bare Node start before each run, so that noise falls on all of them alike. */
export function measure(rows) {
  const results = new Map(rows.map(({ name }) => [name, undefined]));
  const running = new Map(rows.map((row) => [row.name, sample(row)]));
  while (running.size > 0) {
    for (const [name, steps] of running) {
      try {
        const { done, value } = steps.next();
        if (done) results.set(name, value);
      } catch (error) {
        results.set(name, { [error instanceof Missing ? "missing" : "failure"]: error.message });
      }
      if (results.get(name)) running.delete(name);
    }
  }
  return results;
}
