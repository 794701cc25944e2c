/** Private keys in PEM, OpenSSH and PGP armour. */
import type { Note } from "./note.js";
import { endOf, type Found, matchAt, raw, sticky } from "./patterns.js";
import { looksRandom } from "./randomness.js";

const BEGIN = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** A line break as it appears in a file, a block quote, a JSON string, joined literals, or a flattened line. */
const BREAK = raw`(?:[\s>"',+#]|\\{1,2}[nr]){0,80}`;
const HEADER = raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}`;
const LINE = raw`${BREAK}(?:${HEADER}|([A-Za-z\d+/=]{16,4096}))`;
const END = raw`(?:${BREAK}[\w+/=.…]{1,15}(?![\w+/=.…])){0,2}${BREAK}-----END [A-Z\d ]{0,40}-----`;

export function findPrivateKeys({ text }: Note): Found[] {
  if (!text.includes("-----BEGIN")) return [];
  return Array.from(text.matchAll(BEGIN)).flatMap((begin) => {
    let [end, material] = [endOf(begin), 0];
    const nextLine = () => matchAt(sticky(LINE), text, end);
    for (let line = nextLine(); line && !line[0].includes("-----BEGIN"); line = nextLine()) {
      if (line[1] && looksRandom(line[1])) material += line[1].length;
      end = endOf(line);
    }
    const closing = matchAt(sticky(END), text, end);
    const isAbridged = /\.\.\.|…/.test(closing?.[0] ?? text.slice(end, end + 4));
    if (material < (isAbridged ? 200 : 40)) return [];
    return { kind: "private key", start: begin.index, end: closing ? endOf(closing) : end };
  });
}
