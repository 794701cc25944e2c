import { mergeSpans } from "../util/text.js";
import { findCards } from "./forms/numbers.js";
import { findLabelled } from "./labels.js";
import { Note } from "./note.js";
import type { Secret } from "./patterns.js";
import { findPrivateKeys } from "./private-keys.js";
import { findBySyntax } from "./syntax.js";
import { findTokens } from "./tokens.js";

export type { Secret };

/** Of two that find the same value, the first names it. */
const DETECTORS = [findPrivateKeys, findTokens, findBySyntax, findCards, findLabelled];

/** In `$DB_PASSWORD_2;Encrypt=true`, the number ends a variable's name and starts no value. */
const startsInVariable = (text: string, { start }: Secret): boolean =>
  /\$\{?[A-Z][A-Z\d_]*_$/.test(text.slice(Math.max(0, start - 100), start)) &&
  /^\d{1,3}(?!\w)/.test(text.slice(start, start + 4));

/** The credentials in a text, in order. Overlapping finds become one, so that no part of either is left unmasked. */
export function findSecrets(text: string): Secret[] {
  const note = new Note(text);
  return mergeSpans(DETECTORS.flatMap((find) => find(note)).filter((secret) => !startsInVariable(text, secret)));
}
