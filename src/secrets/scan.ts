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
import type { Secret } from "./patterns.js";
import { findPrivateKeys } from "./private-keys.js";
import { findBySyntax, syntaxCues } from "./syntax.js";
import { findTokens } from "./tokens.js";
import type { Vocabulary } from "./vocabulary.js";

export type { Secret };

const cuesOf = oncePer(({ stems }: Vocabulary) => new Cues([...syntaxCues(), ...stems]));

/** The credentials in a text, in order. Overlapping finds become one, so that no part of either is left unmasked. */
export function findSecrets(text: string): Secret[] {
  const note = new Note(text);
  const cues = cuesOf(note.vocabulary).findIn(note.codes);
  // Of two that find the same value, the first names it.
  const secrets = findPrivateKeys(note).concat(
    findTokens(note),
    findBySyntax(note, cues),
    findCards(note),
    findLabelled(note, cues),
  );
  return mergeSpans(secrets.filter((secret) => !startsInVariable(text, secret)));
}
