/** Tokens that say what they are: vendors' formats and JSON Web Tokens. */
import { endOf, lazy, matchAt, pattern } from "./patterns.js";
import { isTokenPlaceholder } from "./placeholders.js";
import { continuesRandomText, looksRandom, randomness } from "./randomness.js";
import { SHORTEST_TOKEN } from "./runs.js";
import { UNPREFIXED, vendors } from "./vendors.js";

export interface KnownToken {
  kind: string;
  /** Its offset in the run. */
  at: number;
  value: string;
  /** It has the format, but is a name, a placeholder, or made to be published. */
  isHarmless: boolean;
}

interface Format {
  kind: string;
  prefix: string;
  body: () => RegExp;
}

/** Built one first letter at a time: a note with one long URL should not pay for the whole table. */
const formatsByInitial = new Map<string, Format[]>();
const table = lazy(vendors);

function formatsStartingWith(initial: string): Format[] {
  let formats = formatsByInitial.get(initial);
  if (!formats) {
    formats = [];
    for (const row of table()) {
      if (!row[1].includes(initial)) continue;
      for (const prefix of row[1].split(" ")) {
        if (prefix[0] !== initial) continue;
        formats.push({ kind: row[0], prefix, body: pattern("y", () => `${row[2]}(?![A-Za-z0-9])`) });
      }
    }
    formatsByInitial.set(initial, formats);
  }
  return formats;
}

function vendorToken(run: string, at: number): KnownToken | undefined {
  for (const { kind, prefix, body } of formatsStartingWith(run.charAt(at))) {
    if (!run.startsWith(prefix, at) || isByChance(run, at, prefix)) continue;
    const rest = matchAt(body(), run, at + prefix.length)?.[0];
    if (rest) return { kind, at, value: prefix + rest, isHarmless: !isRandomBody(rest) || isTokenPlaceholder(rest) };
  }
  return undefined;
}

/** A short prefix turns up inside hyphenated names, and any prefix inside random text. */
function isByChance(run: string, at: number, prefix: string): boolean {
  if (at < 2 || !"+/_-".includes(run.charAt(at - 1))) return false;
  const continuesName = run[at - 1] === "-" && prefix.endsWith("-") && prefix.length <= 4;
  return continuesName || continuesRandomText(run, at);
}

/** After a vendor's prefix a little randomness is enough, unless the body reads as a hyphenated name. */
function isRandomBody(body: string): boolean {
  const isName = /(?:^|[_-])[a-z]{3,12}[_-][a-z]{3,12}(?:$|[_-])/.test(body);
  return isName ? looksRandom(body) && /[A-Z]/.test(body) : randomness(body) >= 0.25;
}

const JWT = /(?<![\w-]|\bpk\.)eyJ[\w-]{8,9999}\.([\w-]{0,99999})\.[\w-]{16,9999}(?:(?:\.[\w-]{8,9999}){2})?/y;
const PUBLIC_CLAIMS = /"role": ?"anon"|"iss": ?"supabase-demo"|"sub": ?"1234567890"|John Doe/;

function webToken(run: string, at: number): KnownToken | undefined {
  const match = run.startsWith("eyJ", at) && matchAt(JWT, run, at);
  if (!match) return undefined;
  const claims = Buffer.from(match[1] ?? "", "base64url").toString("latin1");
  const isHarmless = PUBLIC_CLAIMS.test(claims) || isTokenPlaceholder(match[0].slice(match[0].lastIndexOf(".") + 1));
  return { kind: "JSON Web Token", at, value: match[0], isHarmless };
}

const unprefixedFormats = lazy(() =>
  UNPREFIXED.map(([kind, mark, token]) => ({ kind, mark, token: pattern("y", () => `${token}(?![\\w-])`) })),
);

function unprefixedToken(run: string, at: number): KnownToken | undefined {
  if (run.length - at < 36) return undefined;
  const opening = run.slice(at, at + 40);
  if (!/^[\w~.-]{3}[\w~-]{5}/.test(opening)) return undefined;
  for (const { kind, mark, token } of unprefixedFormats()) {
    const value = opening.includes(mark) && matchAt(token(), run, at)?.[0];
    if (value) return { kind, at, value, isHarmless: !looksRandom(value) || isTokenPlaceholder(value) };
  }
  return undefined;
}

/** What a token may follow: a sign, one that is percent-encoded, or the "bot" of a Telegram URL. */
const BOUNDARY = /%[\dA-F]{2}|\/bot(?=\d)|[^A-Za-z\d](?=[A-Za-z\d])/g;

export function knownTokensIn(run: string): KnownToken[] {
  const tokens: KnownToken[] = [];
  for (let at = 0; at + SHORTEST_TOKEN <= run.length; ) {
    const token = vendorToken(run, at) ?? webToken(run, at) ?? unprefixedToken(run, at);
    if (token) tokens.push(token);
    const boundary = matchAt(BOUNDARY, run, at + (token?.value.length ?? 0));
    at = boundary ? endOf(boundary) : run.length;
  }
  return tokens;
}
