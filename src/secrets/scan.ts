import { once } from "../util/collections.js";
import { codes } from "./codes.js";
import { CueIndex } from "./cues.js";
import type { Secret } from "./detector.js";
import { headings } from "./headings.js";
import { logins } from "./logins.js";
import { passwords } from "./passwords.js";
import { privateKeys } from "./private-keys.js";
import { seedPhrases } from "./seed-phrases.js";
import { syntaxes } from "./syntax.js";
import { findTokens } from "./tokens.js";

export type { Secret };

const cueIndex = once(
  () => new CueIndex([...privateKeys, ...syntaxes(), ...codes(), seedPhrases, ...passwords, ...logins, ...headings]),
);

/** The credentials in a text, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
  const secrets = findTokens(text);
  cueIndex().visit(text, (detector, start, end) => {
    for (const secret of detector.find(text, start, end, findSecrets)) secrets.push(secret);
  });
  return withoutOverlaps(secrets);
}

/** Overlapping finds become one, so that no part of either is left unmasked. The earliest, then longest, names it. */
function withoutOverlaps(secrets: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
