/** Tokens that say what they are: vendors' formats and JSON Web Tokens. */
import { type Secret, secretAt } from "./detector.js";
import { lazy, matchAt, pattern } from "./patterns.js";
import { isTokenPlaceholder } from "./placeholders.js";
import { looksRandom, randomness } from "./randomness.js";
import { UNPREFIXED, vendors } from "./vendors.js";

interface Format {
  kind: string;
  prefix: string;
  body: () => RegExp;
}

/** Formats by their first two characters, in the table's order. */
const formatsByStart = lazy(() => {
  const index = new Map<string, Format[]>();
  for (const [kind, prefixes, source] of vendors()) {
    const body = pattern("y", () => `${source}(?![A-Za-z0-9])`);
    for (const prefix of prefixes.split(" ")) {
      const start = prefix.slice(0, 2);
      index.set(start, [...(index.get(start) ?? []), { kind, prefix, body }]);
    }
  }
  return index;
});

function vendorToken(run: string, at: number): Secret | undefined {
  for (const { kind, prefix, body } of formatsByStart().get(run.slice(at, at + 2)) ?? []) {
    if (!run.startsWith(prefix, at)) continue;
    const value = matchAt(body(), run, at + prefix.length)?.[0];
    if (value && isRandomBody(value)) return secretAt(kind, at, prefix + value);
  }
  return undefined;
}

/** After a vendor's prefix a little randomness is enough, unless the body reads as a hyphenated name. */
function isRandomBody(body: string): boolean {
  const isName = /(?:^|[_-])[a-z]{3,}[_-][a-z]{3,}(?:$|[_-])/.test(body);
  return isName ? looksRandom(body) && /[A-Z]/.test(body) : randomness(body) >= 0.25;
}

const unprefixed = pattern("y", () => `(?:${UNPREFIXED.map(([, token]) => `(${token})`).join("|")})(?![\\w-])`);

function unprefixedToken(run: string, at: number): Secret | undefined {
  const match = run.length - at >= 36 && matchAt(unprefixed(), run, at);
  if (!match || !looksRandom(match[0])) return undefined;
  const format = UNPREFIXED.find((_, index) => match[index + 1]);
  return format && secretAt(format[0], at, match[0]);
}

const JWT = /(?<!\b[ps]k\.)eyJ[\w-]{8,}\.([\w-]*)\.[\w-]{16,}(?:\.[\w-]{8,}\.[\w-]{8,})?/y;
const PUBLIC_CLAIMS = /"role": ?"anon"|"iss": ?"supabase-demo"|"sub": ?"1234567890"|John Doe/;

function webToken(run: string, at: number): Secret | undefined {
  const match = run.startsWith("eyJ", at) && matchAt(JWT, run, at);
  return match ? secretAt("JSON Web Token", at, match[0]) : undefined;
}

/** The token that starts at an offset of a run, real or not. */
export function knownTokenAt(run: string, at: number): Secret | undefined {
  return vendorToken(run, at) ?? webToken(run, at) ?? unprefixedToken(run, at);
}

/** Whether a well-formed token is a placeholder, or is made to be published. */
export function isHarmlessToken(token: string): boolean {
  const claims = matchAt(JWT, token, 0)?.[1] ?? "";
  return isTokenPlaceholder(token) || PUBLIC_CLAIMS.test(Buffer.from(claims, "base64url").toString("latin1"));
}
