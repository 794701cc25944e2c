import { losesPointer } from "../links/reach.js";
import { losesAnchor } from "../markdown/anchors.js";
import type { Document } from "../markdown/document.js";
import { fieldValue } from "../markdown/frontmatter.js";
import type { LinkSite } from "../markdown/link-sites.js";
import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { isRegular } from "../tree/tree.js";
import { once, unique } from "../util/collections.js";
import { ancestorsOf, isIndex, isMarkdown, nameOf } from "../util/paths.js";

/**
 * The part of a memory that rules must look at. After a change, that is the files that it touched, and more only when
 * it took away something that other files may rely on. This is what makes the hook's cost follow the change.
 */
export class Scope {
  readonly paths: string[];
  #documents?: Document[];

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

  /** The files that a link may have lost: removed, no longer regular, or without the name that wiki links went by. */
  private readonly lostTargets = once((): string[] => {
    const { change, memory } = this;
    const name = (document: Document): string | undefined => fieldValue(document.frontmatter, "name");
    const renamed = (change?.edits ?? []).filter(
      ([before, after]) => name(before) !== undefined && name(before) !== name(after),
    );
    const irregular = change?.modified.filter(
      (path) => !isRegular(memory.tree.files.get(path)) || !isRegular(change.before.tree.files.get(path)),
    );
    return [...(change?.removed ?? []), ...(irregular ?? []), ...renamed.map(([{ path }]) => path)];
  });

  /** The Markdown in scope, and any other that may link to one of `targets`. */
  private withLinksTo(targets: readonly string[]): Document[] {
    if (targets.length === 0) return this.markdown;
    const { memory } = this;
    const vanished = targets.flatMap(ancestorsOf).filter((folder) => !memory.directories.has(folder));
    const names = new Set([...targets, ...vanished].map(nameOf));
    // Without escapes, a path link spells out the name of what it leads to.
    const mayLead = ({ kind, url }: LinkSite): boolean =>
      kind === "wiki" || /[%&\\]/.test(url) || url.split(/[/#?]/).some((part) => names.has(part));
    const own = new Set(this.paths);
    return memory.documents(memory.markdownPaths).filter(({ path, sites }) => own.has(path) || sites.some(mayLead));
  }

  /** The files whose links may lead nowhere. */
  get linking(): Document[] {
    return this.withLinksTo(this.lostTargets());
  }

  /** The files whose links may miss their heading. */
  get anchoring(): Document[] {
    const reworded = (this.change?.edits ?? []).filter((edit) => losesAnchor(...edit));
    return this.withLinksTo([...this.lostTargets(), ...reworded.map(([{ path }]) => path)]);
  }

  /** The paths that no index may lead to. */
  get reachable(): string[] {
    const { change, chosen, memory } = this;
    if (!change || !chosen) return this.paths;
    const newIndex = change.added.some(isIndex);
    if (newIndex || this.lostTargets().length > 0 || change.edits.some((edit) => losesPointer(...edit)))
      return memory.paths;
    return unique([...chosen, ...change.added]).filter((path) => memory.has(path));
  }
}
