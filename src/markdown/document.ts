import { isUtf8 } from "node:buffer";
import type { Root } from "mdast";
import { findSecrets, type Secret } from "../secrets/scan.js";
import { type Content, contentOf, isRegular, SNIFF_BYTES, sourceOf, type Tree } from "../tree/tree.js";
import { once, oncePer } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { remarkFrontmatter, remarkParse, unified } from "../util/lazy.js";
import { isMarkdown, withoutExtension } from "../util/paths.js";
import { codePoints, type Replacement, shown, splice } from "../util/text.js";
import { type Frontmatter, readFrontmatter } from "./frontmatter.js";
import { type LinkSite, scanLinkSites } from "./link-sites.js";
import { type Markdown, parseMarkdown } from "./parse.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

const BYTE_ORDER_MARKS: Record<number, Encoding> = { 65534: "utf-16le", 65279: "utf-16be" };

/** Without a byte order mark, a note is known to be UTF-16 by the NUL beside each of its first two characters. */
function encodingOf(path: string, bytes: Buffer): Encoding {
  const marked = BYTE_ORDER_MARKS[(bytes[0] ?? 0) * 256 + (bytes[1] ?? 0)];
  if (marked || !isMarkdown(path) || (bytes[0] !== 0 && bytes[1] !== 0)) return marked ?? "utf-8";
  const start = bytes.toString("latin1", 0, 4);
  return /^([^\0]\0){2}/.test(start) ? "utf-16le" : /^(\0[^\0]){2}/.test(start) ? "utf-16be" : "utf-8";
}

/** What a shell appends to a UTF-16 file is UTF-8, which would be read as Chinese. */
const holdsUtf8 = (bytes: Buffer): boolean =>
  /[a-z]{2} [a-z]{2,} [a-z]{2}|[ -~]{4}\r?\n$/.test(bytes.toString("latin1"));

const processor = once(() => unified().unified().use(remarkParse().default).use(remarkFrontmatter().default));

/** `refusal` is our own parser's. What is too much for that one would keep remark-parse busy for minutes. */
function parseSyntaxTree(path: string, text: string, refusal: string | undefined): Root {
  if (refusal) throw new DoctorError(`${shown(path)} cannot be parsed for a rule: it has ${refusal}`);
  return processor().parse(text);
}

/** One file, and what can be told from it alone. Each costly fact is worked out on first use. */
export class Document {
  /** Without a byte order mark. Empty for a binary file, and for one that is too large to read. */
  readonly text: string = "";
  readonly encoding: Encoding;
  readonly bom: boolean = false;
  readonly binary: boolean;
  readonly tooLarge: boolean;
  readonly size: number;
  readonly bytes: Buffer;
  readonly frontmatter: Frontmatter | undefined;
  /** Where the Markdown starts. */
  readonly bodyStart: number;
  #sites?: LinkSite[];
  #markdown?: Markdown;
  #syntaxTree?: Root;
  #secrets?: Secret[];
  #secretsInName?: Secret[];

  constructor(
    readonly path: string,
    { bytes, size }: Content,
  ) {
    this.bytes = bytes;
    this.size = size;
    this.tooLarge = size > bytes.length;
    this.encoding = encodingOf(path, bytes);
    const utf8 = this.encoding === "utf-8";
    this.binary = !isMarkdown(path) && utf8 && bytes.subarray(0, SNIFF_BYTES).includes(0);
    if (!this.binary && !this.tooLarge) {
      const text = utf8 ? bytes.toString() : new TextDecoder(this.encoding, { ignoreBOM: true }).decode(bytes);
      this.bom = text.startsWith("\ufeff");
      this.text = this.bom ? text.slice(1) : text;
    }
    this.frontmatter = isMarkdown(path) ? readFrontmatter(this.text) : undefined;
    this.bodyStart = this.frontmatter?.closing && this.frontmatter.hasFields ? this.frontmatter.end : 0;
  }

  get body(): string {
    return this.text.slice(this.bodyStart);
  }

  /** The size as Letta counts it. */
  get characters(): number {
    return codePoints(this.text) + Number(this.bom);
  }

  /** The line end that new lines should have. */
  get eol(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
  }

  /** Whether `text` holds everything that the bytes do, so that it can be edited and written back. */
  get lossless(): boolean {
    if (this.binary || this.tooLarge) return false;
    return this.encoding === "utf-8"
      ? isUtf8(this.bytes)
      : this.edited([]).equals(this.bytes) && !holdsUtf8(this.bytes);
  }

  /** The file's bytes after some replacements, in its own encoding. */
  edited(replacements: readonly Replacement[]): Buffer {
    const text = (this.bom ? "\ufeff" : "") + splice(this.text, replacements);
    const bytes = Buffer.from(text, this.encoding === "utf-8" ? "utf8" : "utf16le");
    return this.encoding === "utf-16be" ? bytes.swap16() : bytes;
  }

  /** Everything that might be a local link. Far cheaper than `markdown`, and never misses one. */
  get sites(): LinkSite[] {
    this.#sites ??= scanLinkSites(this.text, this.bodyStart);
    return this.#sites;
  }

  get markdown(): Markdown {
    this.#markdown ??= parseMarkdown(this.text, this.bodyStart, this.sites);
    return this.#markdown;
  }

  /** The file as mdast, for a user's rule. It is slow, so ours use `markdown`. */
  get syntaxTree(): Root {
    this.#syntaxTree ??= parseSyntaxTree(this.path, this.text, this.markdown.refusal);
    return this.#syntaxTree;
  }

  get secrets(): Secret[] {
    this.#secrets ??= findSecrets(this.text, this.path);
    return this.#secrets;
  }

  /** An extension would make a password look like a file's name, so the path is read without it. */
  get secretsInName(): Secret[] {
    this.#secretsInName ??= findSecrets(withoutExtension(this.path));
    return this.#secretsInName;
  }
}

const documentsRead = oncePer((_read: Tree["read"]) => new Map<string, Document>());

export function documentOf(tree: Tree, path: string): Document {
  const known = documentsRead(sourceOf(tree, path).read);
  if (!known.has(path)) known.set(path, new Document(path, tree.read(path)));
  return known.get(path) as Document;
}

/** The regular files among `paths`, fetched together. */
export function documentsOf(tree: Tree, paths: readonly string[]): Document[] {
  const regular = paths.filter((path) => isRegular(tree.files.get(path)));
  tree.prefetch?.(regular);
  return regular.map((path) => documentOf(tree, path));
}

export const documentFrom = (path: string, text: string | Buffer): Document =>
  new Document(path, contentOf(typeof text === "string" ? Buffer.from(text) : text));

export const documentIn = (tree: Tree, path: string): Document | undefined => documentsOf(tree, [path])[0];
