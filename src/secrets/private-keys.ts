import { capturedSecret, type Detector, type Secret } from "./detector.js";
import { endOf, matchAt, pattern, raw } from "./patterns.js";
import { looksRandom } from "./randomness.js";

const KIND = "private key";
const BEGIN = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/y;

/** A line break as it appears in a file, a block quote, a JSON string, joined literals, or a flattened line. */
const BREAK = raw`(?:[\s>"',+#]|\\{1,2}[nr]){0,80}`;
const HEADER = raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}`;
const bodyLine = pattern("y", () => raw`${BREAK}(?:${HEADER}|([A-Za-z\d+/=]{16,4096}))`);
const lastLines = pattern(
  "y",
  () => raw`(?:${BREAK}[\w+/=.…]{1,15}(?![\w+/=.…])){0,2}${BREAK}-----END [A-Z\d ]{0,40}-----`,
);

function findBlock(text: string, at: number): Secret[] {
  const begin = matchAt(BEGIN, text, at);
  if (!begin) return [];
  let end = endOf(begin);
  let material = 0;
  for (let line = matchAt(bodyLine(), text, end); line; line = matchAt(bodyLine(), text, end)) {
    if (line[0].includes("-----BEGIN")) break;
    if (line[1] && looksRandom(line[1])) material += line[1].length;
    end = endOf(line);
  }
  const closing = matchAt(lastLines(), text, end);
  const isAbridged = /\.\.\.|…/.test(closing?.[0] ?? text.slice(end, end + 4));
  return material >= (isAbridged ? 200 : 40) ? [{ kind: KIND, start: at, end: closing ? endOf(closing) : end }] : [];
}

const PUTTY_LINES = /Private-Lines: \d+\s{1,4}((?:[A-Za-z\d+/=]{4,64}\r?\n){0,99}[A-Za-z\d+/=]{4,64})(?![\w-])/y;

function findPuttyKey(text: string, at: number): Secret[] {
  const match = matchAt(PUTTY_LINES, text, at);
  return match?.[1] && looksRandom(match[1]) ? [capturedSecret(KIND, match)] : [];
}

export const privateKeys: Detector[] = [
  { cues: ["-----begin"], find: findBlock },
  { cues: ["private-lines"], find: findPuttyKey },
];
