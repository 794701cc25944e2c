// Turns cuts into edits: the new notes, the lines that stay for them, and every link that must follow.
import { mayEdit } from "../../engine/repairs.js";
import { appendEntry } from "../../links/index-entries.js";
import { hrefTo, linksWhere } from "../../links/links.js";
import { type PlaceOf, relink, relinkAll } from "../../links/relocate.js";
import type { Block } from "../../markdown/blocks.js";
import { definitionsFor } from "../../markdown/definitions.js";
import { contractFor } from "../../memory/fields.js";
import type { Memory } from "../../memory/memory.js";
import { create, type Edit, replace } from "../../memory/rule.js";
import { countWhile, groupBy, only, unique } from "../../util/collections.js";
import { type Replacement, type Span, splice } from "../../util/text.js";
import { anchorOf, placesOfAnchors } from "./anchors.js";
import { headerLines, type NewNote } from "./notes.js";
import type { Source } from "./source.js";

/** The text of part of a file, as it must be in the file `home`. */
function textAt(source: Source, { start, end }: Span, home: string, placeOf: PlaceOf): string {
  const { memory, document } = source;
  const edits = source
    .linksIn({ start, end })
    .flatMap((link) => relink(memory, document, link, home, placeOf) ?? [])
    .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  const text = splice(document.text.slice(start, end), edits);
  return /[\r\n]$/.test(text) ? text : text + document.eol;
}

function noteText(note: NewNote, placeOf: PlaceOf): string {
  const { source, path, parts } = note;
  const { text, eol } = source.document;
  const body = parts.map((part, index) => {
    const previous = parts[index - 1];
    const between = previous && previous.end <= part.start ? text.slice(previous.end, part.start) : "moved";
    const isList = [previous, part].every((each) => (each as Block | undefined)?.kind === "item");
    const gap = !previous ? "" : !between.trim() ? between : isList ? "" : eol;
    return gap + textAt(source, part, path, placeOf);
  });
  const whole = [...headerLines(note), body.join("")].join(eol);
  return contractFor(source.memory.layout, path) ? whole.replace(/\r\n?/g, "\n") : whole;
}

/** `ids` are fragments that must go on working here, because a file that cannot be changed links to them. */
function pointerTo({ source, path, label }: NewNote, ids: readonly string[]): string {
  const link = `[${label}](${hrefTo(source.document.path, path)})`;
  const anchors = ids.map((id) => ` <a id="${id}"></a>`).join("");
  return `${source.isIndex ? "-" : "Read when needed:"} ${link}${anchors}`;
}

/** Takes the moved blocks out, with the definitions that only they use, and puts the pointers in their place. */
function removals(source: Source, notes: readonly NewNote[], placeOf: PlaceOf, kept: Map<string, string[]>) {
  const { blocks, document } = source;
  const { text, eol } = document;
  const moved = new Set(notes.flatMap((note) => note.blocks));
  const copied = new Set(notes.flatMap((note) => note.parts));
  const needed = definitionsFor(
    document,
    blocks.filter((block) => !moved.has(block) && !(block.kind === "definition" && copied.has(block))),
  );
  const leaves = (block: Block | undefined): boolean =>
    !!block && (moved.has(block) || (block.kind === "definition" && copied.has(block) && !needed.includes(block)));
  const isListedAtEnd = ({ about, path }: NewNote): boolean =>
    !!about && !kept.has(path) && !!appendEntry(document, "");
  const pointed = new Map(notes.filter((note) => !isListedAtEnd(note)).map((note) => [note.blocks[0], note]));

  const edits: Replacement[] = [];
  for (let first = 0; first < blocks.length; first++) {
    if (!leaves(blocks[first])) continue;
    let last = first;
    while (leaves(blocks[last + 1])) last++;
    const [previous, next] = [blocks[first - 1], blocks[last + 1]];
    const [{ start }, { end }] = [blocks[first], blocks[last]] as [Block, Block];
    const pointers = blocks.slice(first, last + 1).flatMap((block) => pointed.get(block) ?? []);
    const lines = pointers.map((note) => pointerTo(note, kept.get(note.path) ?? []) + eol);
    const definitions = needed.filter((each) => start <= each.start && each.start < end);
    const paragraphs = [lines.join(""), ...definitions.map((each) => textAt(source, each, document.path, placeOf))];
    const stays = paragraphs.filter(Boolean).join(eol);
    const [gapBefore, gapAfter] = [!previous || previous.end < start, !next || end < next.start];
    const isTight = source.isIndex && definitions.length === 0;
    const above = stays && !gapBefore && !isTight ? eol : "";
    const below = !gapAfter && !(isTight && /^(?:#+|[-*+]) /.test(text.slice(end, end + 8))) && stays ? eol : "";
    edits.push({ start, end: !stays && gapBefore ? (next?.start ?? end) : end, text: above + stays + below });
    first = last;
  }
  return edits;
}

/** The files that lose text come last, so that a killed run still knows where their anchors were. */
export function extraction(memory: Memory, notes: readonly NewNote[]): Edit[] {
  const bySource = groupBy(notes, ({ source }) => source);
  const anchors = new Map(
    Array.from(bySource, ([{ document }, own]) => [document.path, placesOfAnchors(document, own)]),
  );
  const placeOf: PlaceOf = (target, link) => anchors.get(target)?.(target, link);

  const edits = notes.filter(({ path }) => !memory.has(path)).map((note) => create(note.path, noteText(note, placeOf)));
  const kept = new Map<string, string[]>();
  for (const document of memory.documents(memory.notes)) {
    const { path } = document;
    if (anchors.has(path) || !document.sites.some(({ url }) => url.includes("#"))) continue;
    if (mayEdit(memory, path)) {
      for (const edit of relinkAll(memory, document, path, placeOf)) edits.push(replace(path, edit));
      continue;
    }
    for (const link of linksWhere(memory, document, ({ fragment }) => fragment !== "")) {
      const home = placeOf(only(link.targets) ?? "", link)?.path;
      if (home) kept.set(home, unique([...(kept.get(home) ?? []), anchorOf(link)]));
    }
  }
  for (const [source, own] of bySource) {
    const { document } = source;
    const cuts = removals(source, own, placeOf, kept);
    const isCut = ({ start }: Span): boolean =>
      start < (cuts[countWhile(cuts, (cut) => cut.start <= start) - 1]?.end ?? 0);
    const links = relinkAll(memory, document, document.path, placeOf).filter((edit) => !isCut(edit));
    for (const edit of [...cuts, ...links]) edits.push(replace(document.path, edit));
  }
  return edits;
}
