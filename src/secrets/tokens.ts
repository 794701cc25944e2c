/** Machine-made secrets. These need no cue: the search starts from the value. */
import { type Secret, secretAt } from "./detector.js";
import { knownTokensIn } from "./known-tokens.js";
import { anyOf, matchAt, pattern, raw } from "./patterns.js";
import { isEncodedPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, looksRandom } from "./randomness.js";
import { visitRuns } from "./runs.js";
import { followsOwner } from "./subject.js";
import { labelOf } from "./token-labels.js";

/** Anything longer that no format explains is data. */
const LONGEST_UNKNOWN_RUN = 4096;
const LABELLED = "key or token";

export function findTokens(text: string): Secret[] {
  const secrets: Secret[] = [];
  visitRuns(text, (runStart, end) => {
    if (text.endsWith(";base64,", runStart)) return;
    // In a string literal, the letter of an escaped line break is not part of what follows.
    const start = text.startsWith("\\n", runStart - 1) ? runStart + 1 : runStart;
    const run = text.slice(start, end);
    const known = knownTokensIn(run);
    for (const { kind, at, value, isHarmless } of known) {
      if (!isHarmless && !isAbridged(text, start + at, value)) secrets.push(secretAt(kind, start + at, value));
    }
    if (known.length === 0 && run.length <= LONGEST_UNKNOWN_RUN) addUnknownTokens(secrets, run, text, start);
  });
  return secrets;
}

/** Whether only a part of the token is shown. After a long value, dots may just end the sentence. */
function isAbridged(text: string, start: number, value: string): boolean {
  const omission = /^(?:\.\.\.|…|\*{3})(\w)?/.exec(text.slice(start + value.length, start + value.length + 4));
  return omission !== null && (omission[1] !== undefined || value.length < 32 || /^eyJ[^.]*\.?[^.]*$/.test(value));
}

/** A value as it stands after `name=` or `name:`, without the full stop of its sentence. */
const VALUE = /[\w+/~%-][\w+/~%.-]{14,}[\w+/~%-](?:==?(?![\w/]))?/g;
const PATH_OR_FILE = /^[~.]*\/[a-z.]+\/|^\/\/|\.[a-z]{2,5}(?:$|\/)|\/[a-z]{4,}\/|^[a-z-]{3,}\/[\w-]+$/;

/** Feishu calls a document's id its token. Every fifth character spells the document's type. */
const FEISHU_DOCUMENT = "[A-Z](?:\\w{3}[a-z]\\w){5}\\w$";

/** Object ids, digests, and keys that are made to be published. */
const publicPrefix = pattern("", () => {
  const prefixes = raw`
    pk pub public pubkey phc sb_publishable rzp msg msgbatch req resp toolu srvtoolu call chatcmpl cmpl asst thread run
    file batch vs ft ftjob rs fc conv agent block message user org proj prj team dpl acct cus sub pi pm ch cs in evt
    price prod txn seti sess session trace span job task order id client cli app ou oc om inv vlt img NRJS NRBR sha\d+ md5`;
  return `^(?:${anyOf(prefixes)}[_.-]|AAAA[BCE][23]|age1|ssh-|LS0tLS1|0x[0-9a-fA-F]{40}$|[A-Z]{2}[0-9a-f]{32}$|${FEISHU_DOCUMENT})`;
});

/** The other half of `id:secret`, or the next key of an array, shares the label of the one before. */
function continuesSecret(last: Secret | undefined, text: string, start: number): boolean {
  return last?.kind === LABELLED && start - last.end < 20 && /^(?::|["'],\s*["'])$/.test(text.slice(last.end, start));
}

function addUnknownTokens(secrets: Secret[], run: string, text: string, offset: number): void {
  for (let match = matchAt(VALUE, run, 0); match; match = VALUE.exec(run)) {
    const value = match[0];
    const start = offset + match.index;
    if (PATH_OR_FILE.test(value) || !looksRandom(value)) continue;
    const kind = continuesSecret(secrets.at(-1), text, start) ? LABELLED : unknownKind(text, start, value);
    if (!kind || publicPrefix().test(value) || isAbridged(text, start, value)) continue;
    if (!isTokenPlaceholder(value) && !isEncodedPlaceholder(value)) secrets.push(secretAt(kind, start, value));
  }
}

const PREFIXED = /^((?:[A-Za-z][A-Za-z\d]{1,11}[_-]){1,3})([A-Za-z\d]{20}[\w-]*)$/;
const SECRET_PREFIX = /(?:^|[_-])(?:sk|key|apikey|api|tok|token|pat|secret|sec|live|prod|dev|auth)[_-]/i;
/** "api-" and a hash is how pods, buckets and previews are named. */
const isHostName = (value: string): boolean => /^(?:api|auth|live|prod|dev)-[a-z\d-]+$/.test(value);
const AWS_KEY_ID = /A[KS]IA[A-Z\d]{16}/;

function unknownKind(text: string, start: number, value: string): string | undefined {
  const label = labelOf(text, start, value);
  if (label === "named") return LABELLED;
  if (label === "harmless" || text[start - 1] === "#") return undefined;

  const [, prefix, body] = PREFIXED.exec(value) ?? [];
  if (prefix && body && looksRandom(body)) {
    const isLongAndMixed = body.length >= 30 && hasMixedCase(body) && !hasMixedCase(prefix);
    const isToken = isLongAndMixed || (SECRET_PREFIX.test(prefix) && !isHostName(value));
    if (isToken && !followsOwner(text, start)) return "prefixed token";
  }
  // Hexadecimal that is merely near a label is usually a commit or a checksum.
  if (value.length < 20 || !hasMixedCase(value) || value.startsWith("0x")) return undefined;
  if (value.length === 40 && AWS_KEY_ID.test(text.slice(Math.max(0, start - 80), start))) return "AWS secret key";
  return label === "mentioned" && /\d/.test(value) ? LABELLED : undefined;
}
