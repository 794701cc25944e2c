// Edits to a JSON text that leave every other byte as it is, so that removing an entry exactly undoes adding it.
import type { ElementNode, MemberNode, Token, ValueNode } from "@humanwhocodes/momoa";
import { momoa } from "../../util/lazy.js";
import { type Replacement, splice } from "../../util/text.js";
import type { JsonPath } from "../values.js";

export type Dialect = "json" | "jsonc" | "json5";

type Entry = MemberNode | ElementNode;

const startOf = ({ loc }: Entry | ValueNode | Token): number => loc.start.offset;
const endOf = ({ loc }: Entry | ValueNode | Token): number => loc.end.offset;
const isComment = ({ type }: Token): boolean => type.endsWith("Comment");
const insertion = (at: number, text: string): Replacement => ({ start: at, end: at, text });

const entriesOf = (node: ValueNode | undefined): Entry[] =>
  node?.type === "Object" ? node.members : node?.type === "Array" ? node.elements : [];

const keyOf = (entry: Entry, index: number): string | number =>
  entry.type === "Element" ? index : entry.name.type === "String" ? entry.name.value : entry.name.name;

/** A parsed text. Each edit gives a new one. */
export class JsonText {
  readonly value: unknown;
  readonly #root: ValueNode;
  readonly #tokens: Token[];

  constructor(
    readonly text: string,
    private readonly dialect: Dialect,
  ) {
    const document = momoa().parse(text, { mode: dialect, tokens: true });
    this.value = momoa().evaluate(document);
    this.#root = document.body;
    this.#tokens = document.tokens ?? [];
  }

  #entryAt(path: JsonPath): Entry | undefined {
    return entriesOf(this.#nodeAt(path.slice(0, -1))).findLast((entry, index) => keyOf(entry, index) === path.at(-1));
  }

  #nodeAt(path: JsonPath): ValueNode | undefined {
    return path.length === 0 ? this.#root : this.#entryAt(path)?.value;
  }

  #commaAfter(entry: Entry | undefined): Token | undefined {
    const next = entry && this.#tokens.find((token) => startOf(token) >= endOf(entry) && !isComment(token));
    return next?.type === "Comma" ? next : undefined;
  }

  #tokenBefore = (offset: number): Token => this.#tokens.findLast((token) => endOf(token) <= offset) as Token;

  #edited = (...edits: Replacement[]): JsonText => new JsonText(splice(this.text, edits), this.dialect);

  /** Puts the lines of a text at a depth, with the file's own indentation and line ends. */
  #indented(text: string, depth: number): string {
    const indent = /^[ \t]+(?=["'\w])/m.exec(this.text)?.[0] ?? "  ";
    const lineEnd = this.text.includes("\r\n") ? "\r\n" : "\n";
    return text.replace(/\n(\t*)/g, (_, tabs) => lineEnd + indent.repeat(depth + tabs.length));
  }

  /** Whether there is an object or a list at this path, with not even a comment in it. */
  isEmptyAt(path: JsonPath): boolean {
    const node = this.#nodeAt(path);
    return node !== undefined && /^[[{]\s*[\]}]$/.test(this.text.slice(startOf(node), endOf(node)));
  }

  /** Replaces a value, or adds it at the end of its object or list, which is made if need be. */
  with(path: JsonPath, value: unknown): JsonText {
    const json = JSON.stringify(value, undefined, "\t");
    const old = this.#nodeAt(path);
    if (old) return this.#edited({ start: startOf(old), end: endOf(old), text: this.#indented(json, path.length) });

    const [outer, key] = [path.slice(0, -1), path.at(-1) as string | number];
    const container = this.#nodeAt(outer);
    if (!container) return this.with(outer, typeof key === "number" ? [value] : { [key]: value });

    const entry = this.#indented(`\n${typeof key === "number" ? "" : `${JSON.stringify(key)}: `}${json}`, path.length);
    const end = endOf(this.#tokenBefore(endOf(container) - 1));
    const last = entriesOf(container).at(-1);
    if (!last) return this.#edited(insertion(end, entry + this.#indented("\n", outer.length)));
    if (this.#commaAfter(last)) return this.#edited(insertion(end, `${entry},`));
    return this.#edited(insertion(endOf(last), ","), insertion(end, entry));
  }

  without(path: JsonPath): JsonText {
    const entry = this.#entryAt(path);
    if (!entry) return this;
    const siblings = entriesOf(this.#nodeAt(path.slice(0, -1)));
    const comma = this.#commaAfter(entry) ?? this.#commaAfter(siblings[siblings.indexOf(entry) - 1]);
    const closing = siblings.length === 1 ? (/^\r?\n[ \t]*/.exec(this.text.slice(endOf(entry)))?.[0] ?? "") : "";
    const end = endOf(entry) + closing.length;
    const before = this.#tokenBefore(startOf(entry));
    // A comment before the entry needs a line end to close it.
    const needsLineEnd = before.type === "LineComment" && !/^,?\r?\n/.test(this.text.slice(end));
    return this.#edited(
      { start: needsLineEnd ? startOf(entry) : endOf(before), end, text: "" },
      ...(comma ? [{ start: startOf(comma), end: endOf(comma), text: "" }] : []),
    );
  }
}
