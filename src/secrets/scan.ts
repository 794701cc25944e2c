import { codes } from "./codes.js";
import type { Detector, Secret } from "./detector.js";
import { logins } from "./logins.js";
import { passwords } from "./passwords.js";
import { lazy, matchAt } from "./patterns.js";
import { privateKeys } from "./private-keys.js";
import { syntaxes } from "./syntax.js";
import { tables } from "./tables.js";
import { findTokens } from "./tokens.js";

export type { Secret };

const detectorsByCue = lazy(() => {
  const index = new Map<string, Detector[]>();
  for (const detector of [...privateKeys, ...syntaxes, ...codes, passwords, logins, tables]) {
    for (const cue of detector.cues) index.set(cue, [...(index.get(cue) ?? []), detector]);
  }
  return index;
});

const anyCue = lazy(
  () => new RegExp([...detectorsByCue().keys()].join("\n").replace(/[|(]/g, "\\$&").replaceAll("\n", "|"), "gi"),
);

/** The credentials in a text, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
  const secrets = findTokens(text);
  for (let cue = matchAt(anyCue(), text, 0); cue; cue = matchAt(anyCue(), text, cue.index + cue[0].length)) {
    for (const detector of detectorsByCue().get(cue[0].toLowerCase()) ?? []) {
      for (const secret of detector.find(text, cue.index, findSecrets)) secrets.push(secret);
    }
  }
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
