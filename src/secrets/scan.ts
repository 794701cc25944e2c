/**
 * One pass finds the cues: short literals that may start a label ("password") or a syntax ("://"). Only the text at a
 * cue, or in a long run of a token's characters, is read any closer. labels.ts is the place to start for prose.
 */
import { oncePer } from "../util/collections.js";
import { mergeSpans } from "../util/text.js";
import { startsInVariable } from "./context.js";
import { Cues } from "./cues.js";
import { findCards } from "./forms/numbers.js";
import { findLabelled } from "./labels.js";
import { Note } from "./note.js";
import type { Found } from "./patterns.js";
import { findPrivateKeys } from "./private-keys.js";
import { looksRandom } from "./randomness.js";
import { findBySyntax, syntaxCues } from "./syntax.js";
import { findTokens } from "./tokens.js";
import type { Vocabulary } from "./vocabulary.js";

export interface Secret extends Found {
  /** It is a secret wherever it stands: it has a format of its own, or is random. Otherwise only its label makes it one. */
  certain: boolean;
}

const cuesOf = oncePer(({ stems }: Vocabulary) => new Cues([...syntaxCues(), ...stems]));

/** Random, or too long to recur by chance, as a seed phrase is. */
const isUnmistakable = (value: string): boolean => value.length >= 40 || (value.length >= 10 && looksRandom(value));

/** The credentials in a text, in order. Overlapping finds become one, so that no part of either is left unmasked. */
export function findSecrets(text: string): Secret[] {
  const note = new Note(text);
  const cues = cuesOf(note.vocabulary).findIn(note.codes);
  const byFormat = [...findPrivateKeys(note), ...findTokens(note), ...findCards(note)];
  const byPlace = [...findBySyntax(note, cues), ...findLabelled(note, cues)];
  // Of two that find the same value, the first names it.
  const secrets = [
    ...byFormat.map((found) => ({ ...found, certain: true })),
    ...byPlace.map((found) => ({ ...found, certain: isUnmistakable(note.text.slice(found.start, found.end)) })),
  ];
  return mergeSpans(secrets.filter((secret) => !startsInVariable(text, secret)));
}
