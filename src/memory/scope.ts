import { unique } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import { losesAnchor } from "./anchors.js";
import type { Change } from "./change.js";
import type { Document } from "./document.js";
import { fieldValue } from "./frontmatter.js";
import type { Memory } from "./memory.js";
import { losesPointer } from "./reach.js";

/**
 * The part of a memory that rules must look at. After a change, that is the files that it touched, and more only when
 * it took away something that other files may rely on. This is what makes the hook's cost follow the change.
 */
export class Scope {
  readonly paths: string[];
  #documents?: Document[];
  #losesTarget?: boolean;

  /** Without `paths`, the whole memory. With a change, also the files that it may have affected. */
  constructor(
    private readonly memory: Memory,
    private readonly chosen?: readonly string[],
    private readonly change?: Change,
  ) {
    const paths = chosen && unique([...chosen, ...(change?.touched ?? [])]).filter((path) => memory.has(path));
    this.paths = paths ?? memory.paths;
  }

  /** The text files. */
  get documents(): Document[] {
    this.#documents ??= this.memory.documents(this.paths).filter((document) => !document.binary);
    return this.#documents;
  }

  get markdown(): Document[] {
    return this.documents.filter((document) => isMarkdown(document.path));
  }

  /** The paths for rules about the shape of the tree: all of them, unless files were only edited. */
  get structure(): string[] {
    const editsOnly = this.change && this.change.touched.size === this.change.modified.length && !this.chosen?.length;
    return editsOnly ? this.paths : this.memory.paths;
  }

  get includesCore(): boolean {
    return !this.chosen || [...this.chosen, ...(this.change?.touched ?? [])].some(this.memory.layout.isCore);
  }

  /** Whether a file, or a name that wiki links go by, is gone. */
  private get losesTarget(): boolean {
    const name = (document: Document): string | undefined => fieldValue(document.frontmatter, "name");
    const { change } = this;
    if (!change) return false;
    this.#losesTarget ??=
      change.removed.length > 0 ||
      change.edits.length < change.modified.filter(isMarkdown).length ||
      change.edits.some(([before, after]) => name(before) !== undefined && name(before) !== name(after));
    return this.#losesTarget;
  }

  private everyMarkdownIf(affected: boolean): Document[] {
    return affected ? this.memory.documents(this.memory.markdownPaths) : this.markdown;
  }

  /** The files whose links may lead nowhere. */
  get linking(): Document[] {
    return this.everyMarkdownIf(this.losesTarget);
  }

  /** The files whose links may miss their heading. */
  get anchoring(): Document[] {
    return this.everyMarkdownIf(this.losesTarget || (this.change?.edits.some((edit) => losesAnchor(...edit)) ?? false));
  }

  /** The paths that no index may lead to. */
  get reachable(): string[] {
    const { change, chosen, memory } = this;
    if (!change || !chosen) return this.paths;
    const newIndex = change.added.some((path) => path.endsWith("MEMORY.md"));
    if (newIndex || this.losesTarget || change.edits.some((edit) => losesPointer(...edit))) return memory.paths;
    return unique([...chosen, ...change.added]).filter((path) => memory.has(path));
  }
}
