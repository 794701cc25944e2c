/** Tokens that say what they are: vendors' formats and JSON Web Tokens. */
import { once } from "../util/collections.js";
import { matchAt, pattern, testAt } from "./patterns.js";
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

const table = once(vendors);
const allPrefixes = once(
  () =>
    ` ${table()
      .map((row) => row[1])
      .join(" ")}`,
);
/** Keyed by a prefix's first two characters, and filled on demand: one long URL should not pay for the whole table. */
const formatsByOpening = new Map<number, Format[]>();

function formatsStartingWith(opening: string): Format[] {
  if (!allPrefixes().includes(` ${opening}`)) return [];
  return table()
    .filter((row) => row[1].includes(opening))
    .flatMap(([kind, prefixes, source]) => {
      const body = pattern("y", () => `${source}(?![A-Za-z0-9])`);
      return prefixes.split(" ").flatMap((prefix) => (prefix.startsWith(opening) ? { kind, prefix, body } : []));
    });
}

function vendorToken(run: string, at: number): KnownToken | undefined {
  const opening = run.charCodeAt(at) * 128 + run.charCodeAt(at + 1);
  let formats = formatsByOpening.get(opening);
  if (!formats) {
    formats = formatsStartingWith(run.slice(at, at + 2));
    formatsByOpening.set(opening, formats);
  }
  for (const { kind, prefix, body } of formats) {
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

const unprefixedFormats = once(() =>
  UNPREFIXED.map(([kind, mark, token]) => ({ kind, mark, token: pattern("y", () => `${token}(?![\\w-])`) })),
);

const UNPREFIXED_OPENING = /[\w~.-]{3}[\w~-]{5}/y;

function unprefixedToken(run: string, at: number): KnownToken | undefined {
  if (run.length - at < 36 || !testAt(UNPREFIXED_OPENING, run, at)) return undefined;
  const opening = run.slice(at, at + 40);
  for (const { kind, mark, token } of unprefixedFormats()) {
    const value = opening.includes(mark) && matchAt(token(), run, at)?.[0];
    if (value) return { kind, at, value, isHarmless: !looksRandom(value) || isTokenPlaceholder(value) };
  }
  return undefined;
}

/** What a token may follow: a sign, one that is percent-encoded, or the "bot" of a Telegram URL. */
const BOUNDARY = /%[\dA-F]{2}|\/bot(?=\d)|[^A-Za-z\d](?=[A-Za-z\d][^=]{7})/g;

export function knownTokensIn(run: string): KnownToken[] {
  const tokens: KnownToken[] = [];
  for (let at = 0; at + SHORTEST_TOKEN <= run.length; ) {
    const token = vendorToken(run, at) ?? webToken(run, at) ?? unprefixedToken(run, at);
    if (token) tokens.push(token);
    at = testAt(BOUNDARY, run, at + (token?.value.length ?? 0)) ? BOUNDARY.lastIndex : run.length;
  }
  return tokens;
}
