// What a memory holds today, fact by fact, and since when.
import { type Masked, mask, quote } from "../../engine/mask.js";
import { type Fact, factsOf, isFact, oneLine, type Part, partsOf } from "../../facts/parts.js";
import { originsOf } from "../../history/changes.js";
import type { Listed } from "../../history/timeline.js";
import type { Document } from "../../markdown/document.js";
import type { Memory } from "../../memory/memory.js";
import type { DatedFact, NoteFacts } from "../../report/view.js";
import { compareText, oncePer } from "../../util/collections.js";
import { secretsOver } from "../log.js";

/** About 600 long notes. More would make the page slow to open. */
const MAX_CHARACTERS = 3_000_000;

const MAX_EARLIER = 5;

/** Core memory first, and then the notes that changed last, for as long as there is room. */
function notesThatFit(memory: Memory, steps: readonly Listed[]): Document[] {
  const changedAt = new Map(
    steps.flatMap(({ paths, time }) => Array.from(paths, (path) => [path, time] as const)).reverse(),
  );
  const rank = (path: string): number => (memory.isCore(path) ? Number.MAX_SAFE_INTEGER : (changedAt.get(path) ?? 0));
  const notes: Document[] = [];
  let room = MAX_CHARACTERS;
  for (const path of memory.notes.sort((a, b) => rank(b) - rank(a) || compareText(a, b))) {
    const note = memory.document(path);
    room -= note?.text.length ?? 0;
    if (room < 0) break;
    if (note) notes.push(note);
  }
  return notes;
}

/** Of the frontmatter, only the description says something. */
const isBelief = (part: Part): boolean => isFact(part) && (!part.field || part.field === "description");

export function beliefsOf(memory: Memory, steps: readonly Listed[]): NoteFacts[] {
  const sources = [secretsOver(memory, steps)];
  // A whole note is masked at once, since what shows a value to be a secret can stand on another line.
  const linesOf = oncePer((note: Document) => quote(note.text, sources).split(/\r\n?|\n/));
  const textOf = ({ line, text, kind }: Part, note: Document): Masked => {
    const own = linesOf(note)
      .slice(line - 1, line - 1 + text.split("\n").length)
      .join("\n") as Masked;
    return kind === "code" ? own : oneLine(own);
  };
  const notes = notesThatFit(memory, steps);
  const origins = originsOf(memory, notes.flatMap(factsOf).filter(isBelief), steps);
  const dated = (fact: Fact, note: Document): DatedFact => {
    const { since, earlier = [] } = origins.get(fact) ?? {};
    const replaced = earlier.slice(0, MAX_EARLIER).map(({ fact: old, until }) => ({
      text: textOf(old, until.change.before.document(old.path) as Document),
      until: until.time,
    }));
    return { text: textOf(fact, note), since: since?.time, replaced };
  };
  return notes.map((note) => ({
    path: mask(note.path, sources),
    parts: partsOf(note).flatMap((part): NoteFacts["parts"] => {
      if (part.kind === "heading" || part.kind === "header") return [{ heading: textOf({ ...part, text: "" }, note) }];
      return isBelief(part) ? [dated(part, note)] : [];
    }),
  }));
}
