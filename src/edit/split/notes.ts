// The notes that the text of a cut becomes.
import { mayCreate } from "../../engine/repairs.js";
import type { Block } from "../../markdown/blocks.js";
import { definitionsFor } from "../../markdown/definitions.js";
import { unquoted } from "../../markdown/frontmatter.js";
import { contractFor } from "../../memory/fields.js";
import { oncePer } from "../../util/collections.js";
import { inside, looseName, nameOf, stemOf } from "../../util/paths.js";
import { listed, type Span } from "../../util/text.js";
import { holdsSecret, plain, slugFor, titlesOf } from "./names.js";
import type { Cut, Source } from "./source.js";

export interface NewNote extends Cut {
  path: string;
  label: string;
  /** Its blocks, and copies of the headings and definitions that they need. */
  parts: (Block | Span)[];
}

/** For each block, the heading that it stands under. */
const headingsOver = oncePer(({ blocks }: Source): Map<Block, Block | undefined> => {
  let current: Block | undefined;
  return new Map(
    blocks.map((block) => {
      if (block.heading) current = block;
      return [block, current];
    }),
  );
});

/** Fills one note after another. A note that is half full ends before a heading that would be parted from its text. */
function packed({ source, blocks }: Cut): Block[][] {
  const notes: Block[][] = [[]];
  let used = 0;
  for (const block of blocks) {
    const full = notes.at(-1) as Block[];
    if (used + source.costOf(block) > source.room && full.some(({ heading }) => !heading)) {
      const heading = full.findLastIndex((each) => each.heading);
      const open = heading > 0 ? full.slice(heading) : [];
      const carried = open.reduce((all, each) => all + source.costOf(each), 0);
      const goesAlong = carried * 2 < source.room && carried + source.costOf(block) <= source.room;
      notes.push(goesAlong ? full.splice(full.length - open.length) : []);
      used = goesAlong ? carried : 0;
    }
    notes.at(-1)?.push(block);
    used += source.costOf(block);
  }
  return notes;
}

function withHeadings(source: Source, blocks: readonly Block[]): Block[] {
  const all = new Set<Block>();
  for (const block of blocks) {
    const heading = headingsOver(source).get(block);
    if (heading && !all.has(heading) && !holdsSecret(source.memory, source.document, heading)) all.add(heading);
    all.add(block);
  }
  return [...all];
}

/** A text without its spacing, and without what a move changes in a link: its folders, or all of it if it has a fragment. */
const wordingOf = (text: string): string =>
  text.replace(/(\]\(<?|\]: *<?|\[\[)(?:[^\s:)\]]*#[^\s)\]]*|[^\s:)\]]*\/)?/g, "$1").replace(/\s+/g, "");

/** Past so many names that are not allowed, the writer is left to refuse. */
const MAX_TRIES = 10_000;

/** A name that no file has, nor any wiki link means, or else that of the very note that a killed run left. */
function pathFor(source: Source, slug: string, parts: readonly Span[], taken: Set<string>): string {
  const { memory, document, folder = "", prefix } = source;
  const wording = wordingOf(parts.map(({ start, end }) => document.text.slice(start, end)).join("\n"));
  for (let number = 1; ; number++) {
    const path = inside(folder, `${prefix}${slug}${number > 1 ? `-${number}` : ""}.md`);
    const name = looseName(nameOf(path));
    if (taken.has(name)) continue;
    const existing = memory.document(path);
    const isFree = memory.namedLike(name).length === 0 && (mayCreate(memory, path) || number > MAX_TRIES);
    if (!isFree && !(existing && wordingOf(existing.body) === wording)) continue;
    taken.add(name);
    return path;
  }
}

/** `taken` holds the names of the other new notes. */
export function notesFor(cut: Cut, taken: Set<string>): NewNote[] {
  const { source, about } = cut;
  const { memory, document } = source;
  return packed(cut).map((blocks) => {
    const headed = withHeadings(source, blocks);
    const definitions = definitionsFor(document, headed);
    // A file can end in a fence or comment that is never closed, which would swallow what follows.
    const mayBeOpen =
      blocks.at(-1) === source.blocks.at(-1) && /```|~~~|<!--/.test(source.textOf(blocks.at(-1) as Block));
    const parts = mayBeOpen ? [...definitions, ...headed] : [...headed, ...definitions];
    const titles = about ? [about.title] : titlesOf(memory, document, headed);
    const slug = slugFor(titles[0] ?? "");
    const path = pathFor(source, slug && `${slug}-` !== source.prefix ? slug : "more", parts, taken);
    const goesOn = !about && !blocks[0]?.heading;
    const label = titles.length > 0 ? `${listed(titles)}${goesOn ? ", continued" : ""}` : "More of this note";
    return { ...cut, blocks, path, label, parts };
  });
}

function descriptionOf({ source, label, about }: NewNote): string {
  if (about) return about.description;
  const { prefix, document } = source;
  const origin = prefix.includes(slugFor(stemOf(document.path))) ? plain(nameOf(document.path)) : "another note";
  return `${label} (from ${origin})`;
}

/** Frontmatter that the harness accepts and, where it demands none, that says what the note is. */
export function headerLines(note: NewNote): string[] {
  const { memory, document } = note.source;
  const contract = contractFor(memory.layout, note.path);
  const description = descriptionOf(note);
  const type = document.frontmatter?.lines.find(({ key }) => key === "type")?.value ?? "";
  const fields = {
    name: stemOf(note.path),
    description: /^\p{L}/u.test(description) ? description : `"${description}"`,
    type: /^\w+$/.test(unquoted(type)) ? type : "project",
  };
  const keys = contract?.required ?? ["name", "description", ...(memory.layout.frontmatter ? ["type"] : [])];
  return ["---", ...keys.map((key) => `${key}: ${fields[key as keyof typeof fields]}`), "---"];
}
