/** Machine-made secrets. These need no cue: the search starts from every long, unbroken run of token characters. */
import { type Secret, secretAt } from "./detector.js";
import { isHarmlessToken, knownTokenAt } from "./known-tokens.js";
import { anyOf, endOf, lazy, matchAt, pattern, raw } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, looksRandom } from "./randomness.js";
import { labelOf } from "./token-labels.js";

const SHORTEST = 16;
/** Anything longer is data, such as an embedded image. */
const LONGEST = 8192;

const tokenCharacters = lazy(() => {
  const table = new Uint8Array(128).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);
  for (const character of "_-+/=.:~%$") table[character.charCodeAt(0)] = 1;
  return table;
});

export function findTokens(text: string): Secret[] {
  const table = tokenCharacters();
  const isTokenCharacter = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && table[code] === 1;
  };
  const secrets: Secret[] = [];
  let start = 0;
  while (start + SHORTEST <= text.length) {
    // Probing backwards from where the shortest run would end steps over most of ordinary prose.
    let probe = start + SHORTEST - 1;
    while (probe >= start && isTokenCharacter(probe)) probe--;
    if (probe >= start) {
      start = probe + 1;
      continue;
    }
    let end = start + SHORTEST;
    while (end < text.length && isTokenCharacter(end)) end++;
    secrets.push(...tokensInRun(text, start, end));
    start = end + 1;
  }
  return secrets;
}

/** Twelve or more letters and digits that are not one word, or the middle of a UUID or the like. */
const MAY_HOLD_TOKEN =
  /[A-Z\d](?<=[A-Za-z\d]{12})|[a-z](?<=[A-Z\d][A-Za-z\d]{0,10}[a-z])(?<=[A-Za-z\d]{12})|[a-z]{24}|(?:[a-z][A-Z\d][\w+/-]{0,4}){3}/;
const WORD_START = /(?<![A-Za-z\d])[A-Za-z\d]|(?<=\/bot)\d/g;

function tokensInRun(text: string, start: number, end: number): Secret[] {
  if (end - start > LONGEST) return [];
  const run = text.slice(start, end);
  if (!MAY_HOLD_TOKEN.test(run) || text.endsWith("base64,", start)) return [];

  const secrets: Secret[] = [];
  let isKnown = false;
  for (let word = matchAt(WORD_START, run, 0); word && run.length - word.index >= SHORTEST; ) {
    const token = isInsideBlob(run, word.index) ? undefined : knownTokenAt(run, word.index);
    if (token) {
      isKnown = true;
      const value = run.slice(token.start, token.end);
      if (!isHarmlessToken(value) && !isCutShort(text, start + token.end)) {
        secrets.push(secretAt(token.kind, start + token.start, value));
      }
    }
    word = matchAt(WORD_START, run, token?.end ?? endOf(word));
  }
  return isKnown ? secrets : unknownTokens(text, start, run);
}

/** Base64 has separators too, and sooner or later a vendor's prefix follows one by chance. */
function isInsideBlob(run: string, at: number): boolean {
  if (at === 0 || "=:".includes(run.charAt(at - 1))) return false;
  return "+-_".includes(run.charAt(at - 1)) || (at > 12 && looksRandom(run.slice(at - 12, at)));
}

function isCutShort(text: string, end: number): boolean {
  return /^(?:\.\.\.|…|\*{3})\w/.test(text.slice(end, end + 4));
}

/** A value as it stands after `name=` or `name:`, without the full stop of its sentence. */
const VALUE = /[\w+/~%-][\w+/~%.-]{14,}[\w+/~%-](?:==?(?![\w/]))?/g;
const PATH_OR_FILE = /^[~.]*\/[a-z.]+\/|^\/\/|\.[a-z]{2,5}(?:$|\/)|\/[a-z]{4,}\/|^[a-z-]{3,}\/[\w-]+$/;

function unknownTokens(text: string, offset: number, run: string): Secret[] {
  const secrets: Secret[] = [];
  for (let match = matchAt(VALUE, run, 0); match; match = VALUE.exec(run)) {
    const value = match[0];
    const start = offset + match.index;
    if (!looksRandom(value) || PATH_OR_FILE.test(value) || publicPrefix().test(value)) continue;
    if (isTokenPlaceholder(value) || isCutShort(text, start + value.length) || isEncodedStockLogin(value)) continue;
    const kind = unknownKind(text, start, value);
    if (kind) secrets.push(secretAt(kind, start, value));
  }
  return secrets;
}

/** Object ids, digests, and keys that are made to be published. */
const publicPrefix = pattern("", () => {
  const prefixes = raw`
    pk pub public pubkey phc sb_publishable rzp msg msgbatch req resp toolu srvtoolu call chatcmpl cmpl asst thread run
    file batch vs ft ftjob rs fc conv agent block message user org proj prj team dpl acct cus sub pi pm ch cs in evt
    price prod txn seti sess session trace span job task order id client app sha\d+ md5`;
  return raw`^(?:${anyOf(prefixes)}[_.-]|AAAA[BCE]|age1|ssh-|MII|LS0t|[A-Z]{2}[0-9a-f]{32}$)`;
});

function isEncodedStockLogin(value: string): boolean {
  const password = /^[ -9;-~]+:([ -~]*)$/.exec(Buffer.from(value, "base64").toString("latin1"))?.[1];
  return password !== undefined && isPasswordPlaceholder(password);
}

const PREFIXED = /^((?:[A-Za-z][A-Za-z\d]{1,11}[_-]){1,3})([A-Za-z\d]{20}[\w-]*)$/;
const SECRET_PREFIX = /(?:^|[_-])(?:sk|key|apikey|api|tok|token|pat|secret|sec|live|auth)[_-]/i;

function unknownKind(text: string, start: number, value: string): string | undefined {
  const label = labelOf(text, start, start + value.length);
  if (label === "named") return "key or token";
  if (label === "harmless" || text[start - 1] === "#") return undefined;

  const [, prefix, body] = PREFIXED.exec(value) ?? [];
  if (prefix && body && looksRandom(body)) {
    const isLongAndMixed = body.length >= 30 && hasMixedCase(body) && !hasMixedCase(prefix);
    if (isLongAndMixed || SECRET_PREFIX.test(prefix)) return "prefixed token";
  }
  // Hexadecimal that is merely near a label is usually a commit or a checksum.
  return label === "mentioned" && value.length >= 20 && hasMixedCase(value) && /\d/.test(value)
    ? "key or token"
    : undefined;
}
