/** Machine-made secrets that need no label: vendors' formats, random values with a prefix, and private keys. */
import { groupBy, once } from "../util/collections.js";
import type { ExceptionReport, ValueShape } from "./exceptions.js";
import type { Note } from "./note.js";
import { endOf, matchAt, raw, sticky, testAt } from "./patterns.js";
import { hasMixedCase, isInRandomText, looksRandom, randomness } from "./randomness.js";
import { vendors } from "./vendors.js";

const SHORTEST = 16;
/** Paths and names never change class twice in a few characters, and have no long stretch without a joint. */
const RANDOM_TRACE = /\d[A-Za-z]{1,9}\d|[A-Za-z]\d{1,9}[A-Za-z]|[a-z][A-Z][a-z]?[A-Z\d]|[a-z]{20}|[A-Z]{20}/;
const IS_IN_RUN = new Uint8Array(128);
for (const sign of "abcdefghijklmnopqrstuvwxyz0123456789_+/=.:~%$-") IS_IN_RUN[sign.charCodeAt(0)] = 1;
const isInRun = (code = 0): boolean => code < 128 && IS_IN_RUN[code] === 1;

/** What has a token's format. It has no kind if it is not random enough. */
type Match = { kind: string | false; value: string; shape?: ValueShape } | undefined;

const formatsByOpening = once(() => {
  const formats = vendors().flatMap(([kind, all, body]) => all.split(" ").map((prefix) => ({ kind, prefix, body })));
  return groupBy(formats, ({ prefix }) => prefix.slice(0, 2));
});

function vendorToken(run: string, at: number): Match {
  const mayBeUnprefixed = run.length - at >= 36 && randomness(run.slice(at, at + 46)) >= 0.3;
  for (const opening of mayBeUnprefixed ? [run.slice(at, at + 2), ""] : [run.slice(at, at + 2)]) {
    for (const { kind, prefix, body } of formatsByOpening().get(opening) ?? []) {
      const rest = run.startsWith(prefix, at) && matchAt(sticky(`${body}(?![^\\W_])`), run, at + prefix.length)?.[0];
      // A short prefix turns up inside hyphenated names, and any prefix inside random text.
      if (!rest || (run[at - 1] === "-" && /^.{1,3}-$/.test(prefix))) continue;
      if ("+/_-".includes(run[at - 1] ?? " ") && isInRandomText(run.slice(0, at), { start: at, end: at })) continue;
      // After a vendor's prefix a little randomness is enough, unless the body reads as a hyphenated name.
      const isName = /(?:^|[_-])[a-z]{3,12}[_-][a-z]{3,12}(?:$|[_-])/.test(rest);
      const isRandom = isName ? looksRandom(rest) && /[A-Z]/.test(rest) : randomness(rest) >= 0.25;
      return { kind: isRandom && kind, value: prefix + rest };
    }
  }
  return undefined;
}

const PREFIXED =
  /(?<![\w+/~%.#-])((?:[A-Za-z][A-Za-z\d]{1,11}[_-]){1,3})([A-Za-z\d]{20}[\w-]{0,999})(?![\w+/~%-]|\.\w)/y;
const SECRET_PREFIX = /(?:^|[_-])(?:sk|key|apikey|tok|token|pat|secret|sec)[_-]|(?:^|[_-])(?:api|auth|live|prod|dev)_/i;

/** Another vendor's token. Data is full of ids that look the same, so there it needs a label. */
function prefixedToken({ text, medium }: Note, start: number): Match {
  const [value, prefix = "", body = ""] = (medium === "prose" && matchAt(PREFIXED, text, start)) || [];
  if (!value || !looksRandom(body) || !looksRandom(value)) return undefined;
  const isLongAndMixed = body.length >= 30 && hasMixedCase(body) && !hasMixedCase(prefix);
  return isLongAndMixed || SECRET_PREFIX.test(prefix) ? { kind: "prefixed token", value, shape: "token" } : undefined;
}

/** What a token may follow: a sign, one that is percent-encoded, or the "bot" of a Telegram URL. */
const BOUNDARY = /%[\dA-F]{2}|\/bot(?=\d)|[^A-Za-z\d](?=[A-Za-z\d][^=]{7})/g;
const COMMIT_OR_UUID = /^(?:[\da-f]{8}-[\da-f-]{27}|[\da-f]{16,99})\.?$/;

/** A token lies in a long run of its characters. Looking from the far end of where one would be skips most text. */
export function findTokens(note: Note, report: ExceptionReport): void {
  const { text, codes } = note;
  for (let index = 0, end = 0; index + SHORTEST < codes.length; index = end + 1) {
    for (end = index + SHORTEST - 1; end >= index && isInRun(codes[end]); ) end--;
    if (end >= index) continue;
    for (end = index + SHORTEST; isInRun(codes[end]); ) end++;
    const run = text.slice(index, end);
    if (!RANDOM_TRACE.test(run) || COMMIT_OR_UUID.test(run) || text.endsWith(";base64,", index)) continue;
    // In a string literal, the letter of an escaped line break is not part of what follows.
    for (let at = text.startsWith("\\n", index - 1) ? 1 : 0; at + SHORTEST <= run.length; ) {
      const start = index + at;
      const { kind, value = "", shape = "format" } = vendorToken(run, at) ?? prefixedToken(note, start) ?? {};
      if (kind) report({ kind, shape, text: value, start, end: start + value.length });
      at = testAt(BOUNDARY, run, at + value.length) ? BOUNDARY.lastIndex : run.length;
    }
  }
}

/** A line break as it appears in a file, a block quote, a JSON string, joined literals, or a flattened line. */
const BREAK = raw`(?:[\s>"',+#]|\\{1,2}[nr]){0,80}`;
const LINES = raw`(?:${BREAK}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\-]{0,80}[\w,-]{0,50}|[A-Za-z\d+/=]{16,4096})){0,400}`;
const END = raw`(?:${BREAK}[\w+/=.…]{1,15}(?![\w+/=.…])){0,2}${BREAK}-----END [A-Z\d ]{0,40}-----`;

/** In PEM, OpenSSH and PGP armour. */
export function findPrivateKeys({ text }: Note, report: ExceptionReport): void {
  for (const begin of text.matchAll(/-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g)) {
    const [body = "", closing] = matchAt(sticky(`${LINES}(${END})?`), text, endOf(begin)) ?? [];
    const end = endOf(begin) + body.length;
    const material = (body.match(/[\w+/=]+/g) ?? []).filter(looksRandom).join("");
    if (material.length >= (/\.\.\.|…/.test(closing ?? text.slice(end, end + 4)) ? 200 : 40))
      report({ kind: "private key", shape: "private key", text: body, start: begin.index, end });
  }
}
