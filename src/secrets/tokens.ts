/** Machine-made secrets that need no label: vendors' formats, JSON Web Tokens, and random values with a prefix. */
import { groupBy, once } from "../util/collections.js";
import { has, type Note } from "./note.js";
import { anyOf, type Found, lineBefore, matchAt, raw, sticky, testAt } from "./patterns.js";
import { isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, isInRandomText, looksRandom, randomness } from "./randomness.js";
import { runsIn, SHORTEST_TOKEN } from "./runs.js";
import { UNPREFIXED, vendors } from "./vendors.js";

/** What a token may follow: a sign, one that is percent-encoded, or the "bot" of a Telegram URL. */
const BOUNDARY = /%[\dA-F]{2}|\/bot(?=\d)|[^A-Za-z\d](?=[A-Za-z\d][^=]{7})/g;

const PATH_OR_FILE = /^[~.]*\/[a-z.]+\/|^\/\/|\.[a-z]{2,5}(?:$|\/)|\/[a-z]{4,}\/|^[a-z-]{3,}\/[\w-]+$|%20|%[C-E].%/;
const ID_PREFIXES = raw`
  pk pub public pubkey phc sb_publishable rzp msg msgbatch req resp toolu srvtoolu call chatcmpl cmpl asst thread run wf
  file batch vs ft ftjob rs fc conv agent block message user org proj prj team dpl acct cus sub pi pm ch cs in evt
  price prod txn seti sess session trace span job task order id client cli app ou oc om inv vlt img text sg vpc subnet ami luks PL NRJS NRBR sha\d+ md5`;
/** Object ids, digests and public keys. The last is the id of a Feishu document, which Feishu calls its token. */
const publicValue = once(
  () =>
    new RegExp(
      raw`^(?:${anyOf(ID_PREFIXES)}[_.-]|AAAA[BCE][23]|age1|(?:[FU]K|IDX)[a-z\d]{20,30}$|ssh-|.*pbkdf2|LS0tLS1|eyJ.*\.|0x[\da-fA-F]{40}$|[A-Z]{2}[\da-f]{32}$|[A-Z](?:\w{3}[a-z]\w){5}\w$)`,
    ),
);

export const isOpaqueToken = (value: string): boolean =>
  value.length >= SHORTEST_TOKEN &&
  /^[\w+/~%.=-]+$/.test(value) &&
  looksRandom(value) &&
  !PATH_OR_FILE.test(value) &&
  !publicValue().test(value) &&
  !isTokenPlaceholder(value);

/** Whether only a part of the token is shown. After a long value, dots may just end the sentence. */
export function isAbridged(text: string, start: number, value: string): boolean {
  const omission = matchAt(/(?:\.\.\.|…|\*{3})(\w)?/y, text, start + value.length);
  return omission !== null && (omission[1] !== undefined || value.length < 32 || /^eyJ[^.]*\.?[^.]*$/.test(value));
}

/** A token that has a format. It has no kind if it is a name, a placeholder, or made to be published. */
type Match = { kind: string | false; value: string } | undefined;

const formatsByOpening = once(() => {
  const formats: { kind: string; prefix: string; body: string }[] = [];
  for (const [kind, prefixes, body] of vendors())
    for (const prefix of prefixes.split(" ")) formats.push({ kind, prefix, body });
  return groupBy(formats, ({ prefix }) => prefix.slice(0, 2));
});

function vendorToken(run: string, at: number): Match {
  for (const { kind, prefix, body } of formatsByOpening().get(run.slice(at, at + 2)) ?? []) {
    const rest = run.startsWith(prefix, at) && matchAt(sticky(`${body}(?![A-Za-z0-9])`), run, at + prefix.length)?.[0];
    if (!rest || isByChance(run, at, prefix)) continue;
    // After a vendor's prefix a little randomness is enough, unless the body reads as a hyphenated name.
    const isName = /(?:^|[_-])[a-z]{3,12}[_-][a-z]{3,12}(?:$|[_-])/.test(rest);
    const isRandom = isName ? looksRandom(rest) && /[A-Z]/.test(rest) : randomness(rest) >= 0.25;
    return { kind: isRandom && !isTokenPlaceholder(rest) && kind, value: prefix + rest };
  }
  return undefined;
}

function unprefixedToken(run: string, at: number): Match {
  if (run.length - at < 36 || randomness(run.slice(at, at + 46)) < 0.3) return undefined;
  for (const [kind, expression] of UNPREFIXED) {
    const value = matchAt(expression, run, at)?.[0];
    if (value) return { kind: looksRandom(value) && !isTokenPlaceholder(value) && kind, value };
  }
  return undefined;
}

/** A short prefix turns up inside hyphenated names, and any prefix inside random text. */
function isByChance(run: string, at: number, prefix: string): boolean {
  if (at < 2 || !"+/_-".includes(run.charAt(at - 1))) return false;
  return (
    (run[at - 1] === "-" && prefix.endsWith("-") && prefix.length <= 4) ||
    isInRandomText(run.slice(0, at), { start: at, end: at })
  );
}

const JWT = /(?<![\w-]|\bpk\.)eyJ[\w-]{8,9999}\.([\w-]{0,99999})\.([\w-]{16,9999})(?:(?:\.[\w-]{8,9999}){2})?/y;
const PUBLIC_CLAIMS = /"role": ?"anon"|"iss": ?"supabase-demo"|"sub": ?"1234567890"|John Doe/;

function webToken(run: string, at: number): Match {
  const [value, claims = "", signature = ""] = (run.startsWith("eyJ", at) && matchAt(JWT, run, at)) || [];
  if (!value) return undefined;
  const isPublic = PUBLIC_CLAIMS.test(Buffer.from(claims, "base64url").toString("latin1"));
  return { kind: !isPublic && !isTokenPlaceholder(signature) && "JSON Web Token", value };
}

const PREFIXED =
  /(?<![\w+/~%.#-])((?:[A-Za-z][A-Za-z\d]{1,11}[_-]){1,3})([A-Za-z\d]{20}[\w-]{0,999})(?![\w+/~%-]|\.\w)/y;
const SECRET_PREFIX = /(?:^|[_-])(?:sk|key|apikey|api|tok|token|pat|secret|sec|live|prod|dev|auth)[_-]/i;

/** Another vendor's token, unless the word before it makes it an id. "api-" and a hash is how pods are named. */
function prefixedToken(note: Note, start: number): Match {
  const [value, prefix = "", body = ""] = matchAt(PREFIXED, note.text, start) ?? [];
  if (!value || !looksRandom(body) || !isOpaqueToken(value)) return undefined;
  const isLongAndMixed = body.length >= 30 && hasMixedCase(body) && !hasMixedCase(prefix);
  if (!isLongAndMixed && (!SECRET_PREFIX.test(prefix) || /^(?:api|auth|live|prod|dev)-[a-z\d-]+$/.test(value)))
    return undefined;
  const before = note.wordsIn(start - lineBefore(note.text, start, 24).length, start);
  const isId = before.some((word) => has(word, "owner", "topic", "public", "index", "unrelated"));
  return isId ? undefined : { kind: "prefixed token", value };
}

const COMMIT_OR_UUID = /^(?:[\da-f]{8}-[\da-f-]{27}|[\da-f]+)\.?$/;

export function findTokens(note: Note): Found[] {
  const { text } = note;
  const secrets: Found[] = [];
  for (const { start: index, end } of runsIn(note)) {
    const run = text.slice(index, end);
    if (COMMIT_OR_UUID.test(run) || text.endsWith(";base64,", index)) continue;
    // In a string literal, the letter of an escaped line break is not part of what follows.
    for (let at = text.startsWith("\\n", index - 1) ? 1 : 0; at + SHORTEST_TOKEN <= run.length; ) {
      const start = index + at;
      const { kind, value = "" } =
        vendorToken(run, at) ?? unprefixedToken(run, at) ?? webToken(run, at) ?? prefixedToken(note, start) ?? {};
      if (kind && !isAbridged(text, start, value)) secrets.push({ kind, start, end: start + value.length });
      at = testAt(BOUNDARY, run, at + value.length) ? BOUNDARY.lastIndex : run.length;
    }
  }
  return secrets;
}
