import { fstatSync } from "node:fs";
import { mask } from "../engine/mask.js";
import { type Paint, paintFor } from "../report/paint.js";
import { once } from "../util/collections.js";
import { codeOf, messageOf } from "../util/errors.js";
import { clip, printable } from "../util/text.js";

const stdout = once(() =>
  // A reader that stops early, such as `head`, is no failure.
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exit(2);
  }),
);

export function print(text: string): void {
  if (text) stdout().write(text);
}

/** A line that is `false` or `undefined` is left out. */
export const printLines = (lines: readonly (string | false | undefined)[]): void =>
  print(lines.map((line) => (typeof line === "string" ? `${line}\n` : "")).join(""));

export const paint = (): Paint => paintFor(stdout().isTTY);

/** An error can quote a path or git's own words, so it is made safe like any other output. */
export const errorText = (error: unknown): string => printable(clip(mask(messageOf(error), undefined), 1000));

export function printError(error: unknown): 2 {
  process.stderr.write(`memfs-doctor: ${errorText(error)}\n`);
  return 2;
}

export const isInteractive = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** Asks the person at the terminal. Anything but a yes is a no, and so is the end of the input. */
export function confirm(question: string): Promise<boolean> {
  const { createInterface } = require("node:readline") as typeof import("node:readline");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<boolean>((answered) => {
    terminal.on("close", () => answered(false));
    terminal.question(`${question} [y/N] `, (answer) => answered(/^y(es)?$/i.test(answer.trim())));
  }).finally(() => terminal.close());
}

const REDRAW_MILLISECONDS = 100;

/** Runs a job under a status line that shows only on a terminal, and is gone afterwards. */
export function withProgress<T>(status: string, job: (update: (status: string) => void) => T): T {
  // To ask the stream would create it, which takes a fifth of a Node start.
  if (!fstatSync(2).isCharacterDevice() || !process.stderr.isTTY || process.env.TERM === "dumb") return job(() => {});
  let drawn = 0;
  const draw = (text: string): boolean =>
    process.stderr.write(`\r\x1b[K${clip(printable(text), (process.stderr.columns || 80) - 1)}`);
  draw(status);
  const update = (text: string): void => {
    if (Date.now() - drawn < REDRAW_MILLISECONDS) return;
    drawn = Date.now();
    draw(text);
  };
  let result: T | undefined;
  try {
    result = job(update);
    return result instanceof Promise ? (result.finally(() => draw("")) as T) : result;
  } finally {
    if (!(result instanceof Promise)) draw("");
  }
}
