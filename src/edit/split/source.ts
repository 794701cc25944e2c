import { mayCreate } from "../../engine/repairs.js";
import { type Link, linksWhere } from "../../links/links.js";
import { type Block, blocksOf, paragraphLines } from "../../markdown/blocks.js";
import type { Document } from "../../markdown/document.js";
import { type Gauge, PRESSURE } from "../../memory/core.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { headOf } from "../../tree/capabilities.js";
import { countWhile } from "../../util/collections.js";
import { depthOf, INDEX, inside, nameOf, parentOf } from "../../util/paths.js";
import type { Span } from "../../util/text.js";
import { prefixFor } from "./names.js";
import { type Size, sizeInUnit } from "./size.js";

/** The most that a new note's frontmatter takes. */
const HEADER = 200;

/** A folder in which a new note is outside the prompt, within the limits, and seen by the harness. */
function isUsable(memory: Memory, path: string): boolean {
  const { index, takesEffect } = memory.layout;
  const needsIndex = index === "chain" && !memory.has(inside(parentOf(path), INDEX));
  return (
    !memory.isCore(path) &&
    memory.isNote(path) &&
    !memory.limits.isTooDeep(path) &&
    !(takesEffect === "commit" && memory.isIgnoredByGit(path)) &&
    mayCreate(memory, path) &&
    (!needsIndex || mayCreate(memory, inside(parentOf(path), INDEX)))
  );
}

/** Beside the file if that will do. Text that git ignores must stay ignored, and other text had better stay tracked. */
function folderFor(memory: Memory, { path }: Document, prefix: string): string | undefined {
  const { noteFolders = [""] } = memory.layout;
  const existingFirst = [...noteFolders.filter(memory.isFolder), ...noteFolders];
  const usable = [...(parentOf(path) ? [parentOf(path)] : []), ...existingFirst]
    .map((folder) => inside(folder, `${prefix}_.md`))
    .filter((sample) => isUsable(memory, sample));
  const isPrivate = memory.isIgnoredByGit(path) && !headOf(treeOf(memory))?.files.has(path);
  const best =
    usable.find((sample) => memory.isIgnoredByGit(sample) === isPrivate) ?? (isPrivate ? undefined : usable[0]);
  return best && parentOf(best);
}

/** A file that text is to leave, and where that text can go. */
export class Source {
  readonly blocks: Block[];
  /** How the names of its new notes start. */
  readonly prefix: string;
  /** Absent if there is no place for them. */
  readonly folder: string | undefined;
  /** The limit of a new note, in characters. */
  readonly limit: number;
  readonly #links: Link[];

  constructor(
    readonly memory: Memory,
    readonly document: Document,
    readonly gauges: readonly Gauge[],
  ) {
    this.prefix = prefixFor(memory, document.path);
    this.folder = folderFor(memory, document, this.prefix);
    this.limit = memory.limits.characterLimit(inside(this.folder ?? "", `${this.prefix}_.md`)) ?? Infinity;
    this.#links = linksWhere(memory, document, () => true).toSorted((a, b) => a.site.start - b.site.start);
    // Facts that were added one to a line, with no blank lines, are a single paragraph to a parser.
    const isHuge = (block: Block): boolean =>
      !this.fits(block) || gauges.some(({ unit, cap }) => sizeInUnit(this.textOf(block))[unit] > cap / 2);
    this.blocks = blocksOf(document).flatMap((block) =>
      block.kind === "paragraph" && isHuge(block) ? paragraphLines(document.text, block) : [block],
    );
  }

  /** Whether it is the one index of the memory, which is in every prompt. */
  get isIndex(): boolean {
    return this.memory.layout.index === "root" && this.document.path === INDEX;
  }

  textOf = ({ start, end }: Block): string => this.document.text.slice(start, end);

  linksIn({ start, end }: Span): Link[] {
    const before = (offset: number): number => countWhile(this.#links, ({ site }) => site.start < offset);
    return this.#links.slice(before(start), before(end));
  }

  /** What a block takes in a new note, where its links may be longer. */
  costOf(block: Block): number {
    const way = "../".length * depthOf(`${this.folder}/`) + parentOf(this.document.path).length;
    const growth = this.linksIn(block).reduce((all, { written }) => all + way + (written ? 0 : HEADER / 2), 0);
    return sizeInUnit(this.textOf(block)).characters + growth + 2;
  }

  /** How much text a new note is filled with. */
  get room(): number {
    return this.limit * PRESSURE - Math.min(HEADER, this.limit * 0.4);
  }

  fits = (block: Block): boolean => this.costOf(block) + Math.min(HEADER, this.limit * 0.4) <= this.limit;

  /** Whether it is a line that an earlier split left. Moving it too would put its note two links away. */
  isPointer(block: Block): boolean {
    const links = this.linksIn(block);
    const isOurs = ({ targets: [target = ""] }: Link): boolean => nameOf(target).startsWith(this.prefix);
    return links.length > 0 && links.every(isOurs) && sizeInUnit(this.textOf(block)).lines <= links.length;
  }

  /** What stays behind for a note, at the most. */
  pointerSize(title: string): Size {
    const characters = 40 + 2 * title.length + this.prefix.length + (this.folder ?? "").length;
    return { characters, bytes: characters, lines: 1 };
  }
}

/** Blocks that leave a file together, in their order. */
export interface Cut {
  source: Source;
  blocks: Block[];
  /** Set for blocks from all over an index, whose note is listed at its end. */
  about?: { title: string; description: string } | undefined;
}
