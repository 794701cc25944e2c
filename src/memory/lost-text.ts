import { type Document, documentsOf } from "../markdown/document.js";
import type { History, Version } from "../tree/history.js";
import type { Entry, Tree } from "../tree/tree.js";
import { oncePer, sum } from "../util/collections.js";
import type { Change } from "./change.js";
import { countWords, linesOnlyIn, type Versions, wordCountOf, wordsOf } from "./word-counts.js";

/** Below this, replacing everything is an ordinary correction. */
export const MIN_LOST_WORDS = 8;

/** Deleting this many notes is a finding, and so is deleting a third of them, from `FEW_NOTES` on. */
const MANY_NOTES = 10;
const FEW_NOTES = 3;

/** A file's past is its last few edits, among the memory's last versions. */
export const RECENT_VERSIONS = 200;
const RECENT_EDITS = 5;
const HABITUAL_REWRITES = 2;

/** A note that lost most of its text. */
export interface Loss {
  path: string;
  removed: boolean;
  /** The words that it had. */
  words: number;
  /** How many of them are now in no file that the change touched. */
  lost: number;
  /** In the prompt, a log that is only added to, one of many deleted, any other, or one that is often rewritten. */
  kind: "core" | "log" | "mass" | "note" | "habit";
}

/** Most other losses are meant. */
export const isFinding = ({ kind }: Pick<Loss, "kind">): boolean => kind !== "note" && kind !== "habit";

/** What came before a change. */
export interface Background {
  noteCount(): number;
  /** The last edits of a file, newest first. */
  editsOf(path: string): Versions[];
}

/** The last edits of a file in some versions of a history. */
export function editsIn(history: History, versions: readonly Version[], path: string): Versions[] {
  const treeWith = (entry: Entry | undefined): Tree => history.treeOf(new Map(entry && [[path, entry]]));
  const edits = versions.flatMap(({ changes }) => changes.filter((change) => change.path === path));
  const trees = edits.slice(0, RECENT_EDITS).map(({ before, after }) => [treeWith(before), treeWith(after)] as const);
  for (const tree of trees.flat()) tree.prefetch?.([path]);
  return trees.map(([before, after]) => [documentsOf(before, [path])[0], documentsOf(after, [path])[0]]);
}

const recentVersions = oncePer((history: History) => history.versions({ limit: RECENT_VERSIONS }));

const backgroundOf = ({ before }: Change): Background => ({
  noteCount: () => before.notes.length,
  editsOf(path) {
    const history = before.history();
    return history ? editsIn(history, recentVersions(history), path) : [];
  },
});

const wordsIn = oncePer((document: Document): number => wordsOf(document.body).length);

/** Most edits keep most lines as they are, which settles it without counting words. */
const keepsMostLines = (before: Document, after: Document | undefined): boolean =>
  sum(linesOnlyIn(before, after).map(({ length }) => length)) < 0.3 * before.body.length;

/** The share of one version's words that another lacks. */
function shareLost([before, after]: Versions): number {
  const lost = countWords([[before, after]])[0]?.lost ?? 0;
  return before && lost > 0 ? lost / wordsIn(before) : 0;
}

const isRewrite = (edit: Versions): boolean => shareLost(edit) > 0.5;

/** Whether the new text is what one of the file's last edits had destroyed. */
const isRestoration = ([before, after]: Versions, edits: readonly Versions[]): boolean =>
  edits.some(([old]) => isRewrite([old, before]) && shareLost([old, after]) < 0.1);

export function lossIn(change: Change, path: string): Pick<Loss, "words" | "lost"> {
  const before = change.before.document(path);
  return { words: before ? wordsIn(before) : 0, lost: wordCountOf(change, path).lost };
}

/** Whether most of a file's text is gone, and not moved. */
export function isMostlyLost(change: Change, path: string): boolean {
  const before = change.before.document(path);
  if (!before || keepsMostLines(before, change.after.document(path))) return false;
  const { words, lost } = lossIn(change, path);
  return lost * 2 > words;
}

interface LossOptions {
  /** Only the losses that are findings, which spares reading the other notes. */
  findingsOnly?: boolean;
  background?: Background;
}

/** The notes that a change took most of their text from. Moving text, or bringing lost text back, is no loss. */
export function lossesIn(change: Change, options: LossOptions = {}): Loss[] {
  const { findingsOnly, background = backgroundOf(change) } = options;
  const { before, after } = change;
  const kindByPath = (path: string): Loss["kind"] =>
    after.isCore(path) ? "core" : after.layout.isAppendOnly?.(path) ? "log" : "note";
  const notes = [...change.modified, ...change.removed].filter(before.isNote).sort();
  const mayBeMass = notes.length >= FEW_NOTES;
  const suspects = notes.filter((path) => !findingsOnly || mayBeMass || kindByPath(path) !== "note");
  for (const memory of [before, after]) memory.prefetch(suspects);
  const damaged = suspects.filter((path) => isMostlyLost(change, path));

  const isEmptied = (path: string): boolean =>
    !after.document(path) || (!after.document(path)?.body.trim() && lossIn(change, path).lost >= MIN_LOST_WORDS);
  const emptied = new Set(damaged.filter(isEmptied));
  const isMass =
    emptied.size >= MANY_NOTES || (emptied.size >= FEW_NOTES && emptied.size * 3 >= background.noteCount());

  return damaged.flatMap((path): Loss[] => {
    const kind = isMass && emptied.has(path) ? "mass" : kindByPath(path);
    const loss: Loss = { path, removed: !after.has(path), ...lossIn(change, path), kind };
    if (kind === "mass") return [loss];
    if (findingsOnly && kind === "note") return [];
    if (loss.lost < MIN_LOST_WORDS) return emptied.has(path) && !findingsOnly ? [{ ...loss, kind: "note" }] : [];
    if (emptied.has(path)) return [loss];
    const edits = background.editsOf(path);
    if (isRestoration([before.document(path), after.document(path)], edits)) return [];
    const isHabit = kind === "note" && edits.filter(isRewrite).length >= HABITUAL_REWRITES;
    return [isHabit ? { ...loss, kind: "habit" } : loss];
  });
}
