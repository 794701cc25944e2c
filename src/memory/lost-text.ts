import type { Document } from "../markdown/document.js";
import { oncePer } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import type { Change } from "./change.js";

/** A word, or one character of a script that is written without spaces. */
const WORD = /[\u2e80-\u9fff]|[\w\u00c0-\u1fff\uac00-\ud7a3]+/g;

/** No more of a file than this is compared. */
const MAX_COMPARED = 500_000;

type Tally = Map<string, number>;

/** Counts each word with the one before it, so that reflowed and reordered text matches, and other text does not. */
function addPhrases(tally: Tally, document: Document | undefined, weight: number): Tally {
  let previous = "";
  for (const word of document?.body.slice(0, MAX_COMPARED).normalize().toLowerCase().match(WORD) ?? []) {
    const phrase = `${previous} ${word}`;
    tally.set(phrase, (tally.get(phrase) ?? 0) + weight);
    previous = word;
  }
  return tally;
}

/** For each phrase, how many more times the changed files held it before than after. */
const netLoss = oncePer(({ before, after, touched }: Change): Tally => {
  const paths = [...touched].filter(isMarkdown);
  const tally: Tally = new Map();
  for (const document of before.documents(paths)) addPhrases(tally, document, 1);
  for (const document of after.documents(paths)) addPhrases(tally, document, -1);
  return tally;
});

export interface Loss {
  /** The words that the file had. */
  words: number;
  /** How many of them are now in no file that the change touched. */
  lost: number;
}

export function lossIn(change: Change, path: string): Loss {
  const had = addPhrases(new Map(), change.before.document(path), 1);
  const has = addPhrases(new Map(), change.after.document(path), 1);
  let [words, lost] = [0, 0];
  for (const [phrase, times] of had) {
    const missing = times - (has.get(phrase) ?? 0);
    words += times;
    if (missing > 0) lost += Math.max(0, Math.min(missing, netLoss(change).get(phrase) ?? 0));
  }
  return { words, lost };
}

/** Whether most of a file's text is gone, and not moved. */
export function isMostlyLost(change: Change, path: string): boolean {
  const [before, after] = [change.before.document(path), change.after.document(path)];
  if (!before || after?.tooLarge) return false;
  // Most edits keep most lines as they are, which settles it without counting words.
  const remaining = new Set(after?.body.split("\n", MAX_COMPARED));
  const kept = before.body.split("\n", MAX_COMPARED).filter((line) => remaining.has(line));
  if (kept.join("\n").length > 0.7 * before.body.length) return false;
  const { words, lost } = lossIn(change, path);
  return lost * 2 > words;
}
