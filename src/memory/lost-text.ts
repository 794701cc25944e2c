import type { Layout } from "../layouts/layout.js";
import { Document } from "../markdown/document.js";
import { contentOf } from "../tree/tree.js";
import { sum, unique } from "../util/collections.js";
import { isIndex, isMarkdown } from "../util/paths.js";
import { type Background, backgroundOf, editsIn, editsSince, isRestoration, isRewrite } from "./background.js";
import type { Change } from "./change.js";
import { isRoutine } from "./routine.js";
import {
  countWords,
  fingerprintOf,
  linesOnlyIn,
  supplyOf,
  type Versions,
  wordCountOf,
  wordsIn,
  wordsOf,
} from "./word-counts.js";

/** Below this, replacing everything is an ordinary correction. */
export const MIN_LOST_WORDS = 8;

/** Deleting this many notes is a finding, and so is deleting a third of them, from `FEW_NOTES` on. */
const MANY_NOTES = 10;
const FEW_NOTES = 3;

/** A note that lost most of its text. */
export interface Loss {
  path: string;
  removed: boolean;
  /** The words that it had. */
  words: number;
  /** How many of them are now in no file that the change touched. */
  lost: number;
  /** In the prompt, a log that is only added to, one of many deleted, any other, or one whose loss is routine. */
  kind: "core" | "log" | "mass" | "note" | "habit";
}

/** Most other losses are meant. */
export const isFinding = ({ kind }: Pick<Loss, "kind">): boolean => kind !== "note" && kind !== "habit";

/** Most edits keep most lines as they are, which settles it without counting words. */
const keepsMostLines = (before: Document, after: Document | undefined): boolean =>
  sum(linesOnlyIn(before, after).map(({ length }) => length)) < 0.3 * before.body.length;

/** The words of the secrets that a change took out of a file. We ask for that, so they are no loss. */
function secretWordsGone({ before, after }: Change, path: string): number {
  const [old, updated] = [before.document(path), after.document(path)];
  const valuesIn = (document?: Document): string[] =>
    document?.secrets.map(({ start, end }) => document.text.slice(start, end)) ?? [];
  const values = valuesIn(old);
  const isKept = supplyOf(values.length > 0 ? valuesIn(updated) : []);
  return sum(values.filter((value) => !isKept(value)).map((value) => wordsOf(value).length));
}

export function lossIn(change: Change, path: string): Pick<Loss, "words" | "lost"> {
  const { lost } = wordCountOf(change, path);
  const secret = lost > 0 ? Math.min(lost, secretWordsGone(change, path)) : 0;
  return { words: wordsIn(change.before.document(path)) - secret, lost: lost - secret };
}

/** Whether most of a file's text is gone, and not moved. */
export function isMostlyLost(change: Change, path: string): boolean {
  const before = change.before.document(path);
  if (!before || keepsMostLines(before, change.after.document(path))) return false;
  const { words, lost } = lossIn(change, path);
  return lost * 2 > words;
}

/** Whether a file was a harness's template, and keeps most of what had been added to that. */
function wasTemplate({ templates }: Layout, before: Document | undefined, after: Document | undefined): boolean {
  if (!templates) return false;
  const stock = new Set(templates.lines.split(/\s+/));
  const lines = linesOnlyIn(before, undefined).filter((line) => !stock.has(fingerprintOf(line)));
  const own = new Document("", contentOf(Buffer.from(lines.join("\n"))));
  return wordsIn(own) * 2 < wordsIn(before) && (wordsIn(own) < MIN_LOST_WORDS || !isRewrite([own, after]));
}

/** Whether the new text replaced a template, or is the text that had been lost. */
function isImprovement({ before, after }: Change, path: string, background: Background): boolean {
  const [old, updated] = [before.document(path), after.document(path)];
  return wasTemplate(after.layout, old, updated) || isRestoration([old, updated], editsIn(background.past, path));
}

/** Leaves out the files whose text had been copied to another note just before. */
function withoutCopied({ before, after, touched }: Change, paths: string[], background: Background): string[] {
  const lately = paths.length > 0 ? editsSince(background, paths) : new Map<string, Versions>();
  if (lately.size === 0) return paths;
  const versionsOf = (path: string): Versions => {
    const [old, updated] = lately.get(path) ?? [before.document(path)];
    return [old, touched.has(path) ? after.document(path) : updated];
  };
  const all = unique([...paths, ...lately.keys(), ...touched]).filter(isMarkdown);
  const counts = countWords(all.map(versionsOf));
  return paths.filter((path, index) => (counts[index]?.lost ?? 0) * 2 > wordsIn(before.document(path)));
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
  const isBlank = (path: string): boolean => !after.document(path)?.body.trim();
  after.prefetch(notes);
  const mayBeMass = notes.length >= FEW_NOTES && notes.filter(isBlank).length >= FEW_NOTES;
  const suspects = notes.filter((path) => !findingsOnly || kindByPath(path) !== "note" || (mayBeMass && isBlank(path)));
  before.prefetch(suspects);
  const damaged = withoutCopied(
    change,
    suspects.filter((path) => isMostlyLost(change, path)),
    background,
  );

  const isSmall = (path: string): boolean => lossIn(change, path).lost < MIN_LOST_WORDS;
  const wiped = new Set(damaged.filter((path) => !after.has(path) || (isBlank(path) && !isSmall(path))));
  const isAThird = (): boolean => wiped.size * 3 >= background.notes().filter((path) => !isIndex(path)).length;
  const isMass = wiped.size >= MANY_NOTES || (wiped.size >= FEW_NOTES && isAThird());

  function kindOf(path: string): Loss["kind"] | undefined {
    if (isMass && wiped.has(path)) return "mass";
    if (after.layout.templates?.disposable?.includes(path)) return undefined;
    const kind = isSmall(path) ? "note" : kindByPath(path);
    if (findingsOnly && kind === "note") return undefined;
    if (!isBlank(path) && (isSmall(path) || isImprovement(change, path, background))) return undefined;
    return kind === "note" && isRoutine(change, path, background) ? "habit" : kind;
  }

  return damaged.flatMap((path): Loss[] => {
    const kind = kindOf(path);
    return kind ? [{ path, removed: !after.has(path), ...lossIn(change, path), kind }] : [];
  });
}
