// Losses that are nearly always meant. They are listed for the person, but the agent is not told of them.

import type { Document } from "../markdown/document.js";
import { depthOf, nameOf, skillFolderOf } from "../util/paths.js";
import { type Background, editsIn, isRewrite } from "./background.js";
import type { Change } from "./change.js";
import { wordsIn, wordsOf } from "./word-counts.js";

/** So many earlier rewrites, or deletions, make a habit. */
const HABITUAL = 2;

/** A rewording keeps this share of a note's longer words, which an unrelated text does not. */
const REWORDED_SHARE = 0.3;
const LONG_WORD = 5;
const MIN_SHARED_WORDS = 20;

/** In a workspace that also holds code, these come and go with the skills and the code that they describe. */
function describesSoftware({ after }: Change, path: string): boolean {
  const { foreignFolders, noteFolders = [] } = after.layout;
  if (!foreignFolders || depthOf(path) === 0 || noteFolders.some((folder) => path.startsWith(`${folder}/`)))
    return false;
  return skillFolderOf(path) !== undefined || nameOf(path) === "README.md";
}

/** Backups and reports have a folder of their own, from which old ones are deleted. */
function isRotated({ past }: Background, path: string): boolean {
  const folder = /^[^/]+\/[^/]+\//.exec(path)?.[0];
  if (!folder || !past) return false;
  const deletions = past
    .versions()
    .filter(({ changes }) => changes.some((each) => !each.after && each.path.startsWith(folder)));
  return deletions.length >= HABITUAL;
}

function isReworded(before: Document | undefined, after: Document): boolean {
  const longWords = (document?: Document): Set<string> =>
    new Set(wordsOf(document?.body ?? "").filter(({ length }) => length >= LONG_WORD));
  const [old, updated] = [longWords(before), longWords(after)];
  const kept = [...old].filter((word) => updated.has(word)).length;
  return wordsIn(after) * 2 > wordsIn(before) && kept >= Math.max(MIN_SHARED_WORDS, REWORDED_SHARE * old.size);
}

/** For a note that is neither in the prompt nor a log. */
export function isRoutine(change: Change, path: string, background: Background): boolean {
  if (describesSoftware(change, path)) return true;
  const after = change.after.document(path);
  if (!after) return isRotated(background, path);
  if (!after.body.trim()) return false;
  return (
    isReworded(change.before.document(path), after) ||
    editsIn(background.past, path).filter(isRewrite).length >= HABITUAL
  );
}
