// Edits to a YAML text in block style that leave every other line as it is, comments included.
import { grayMatter } from "../../util/lazy.js";
import { type JsonPath, valueAt } from "../values.js";

/** An entry's lines, without the comments after it. The root has an indentation of -1. */
interface Block {
  start: number;
  end: number;
  indent: number;
}

const indentOf = (line: string): number => line.search(/\S/);
const isContent = (line: string): boolean => !/^(\s*(#.*)?|---.*|\.\.\.)\s*$/.test(line);
const isItem = (line: string): boolean => /^\s*-(\s|$)/.test(line);
const EMPTY_VALUE = /(?<=^[^#]*:)[ \t]+(\{\s*\}|\[\s*\]|null|~)(?=\s*(#.*)?\s*$)/;

/** A mapping's keys are a line each. A list's item is one line of JSON, which is YAML too. */
function linesOf(key: string | number, value: unknown, indent: number): string[] {
  const space = " ".repeat(indent);
  if (typeof key === "number") return [`${space}- ${JSON.stringify(value, undefined, 1).replace(/\n */g, " ")}`];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value as object);
  return [`${space}${key}:`, ...entries.flatMap(([inner, each]) => linesOf(inner, each, indent + 2))];
}

/** A parsed text. Each edit gives a new one, or throws if the part to edit is not in block style. */
export class YamlText {
  readonly value: unknown;
  readonly #lines: string[];

  constructor(readonly text: string) {
    const { yaml } = (grayMatter() as unknown as { engines: { yaml: { parse(text: string): unknown } } }).engines;
    // A key with nothing under it is as good as absent.
    this.value = JSON.parse(JSON.stringify(yaml.parse(text) ?? {}), (_, value) => value ?? undefined);
    this.#lines = text.split(/(?<=\n)/);
  }

  #childrenOf({ start, end }: Block): Block[] {
    const rows = [...this.#lines.keys()].filter((row) => row > start && row < end && isContent(this.#line(row)));
    const first = this.#line(rows[0]);
    // A list may stand at its key's own depth.
    const opens = (line: string): boolean => indentOf(line) === indentOf(first) && isItem(line) === isItem(first);
    const starts = rows.filter((row) => opens(this.#line(row)));
    return starts.map((row, index) => ({
      start: row,
      end: (rows.findLast((each) => each < (starts[index + 1] ?? end)) as number) + 1,
      indent: indentOf(first),
    }));
  }

  #line = (row: number | undefined): string => this.#lines[row ?? -1] ?? "";

  #blockAt(path: JsonPath): Block | undefined {
    if (path.length === 0) return { start: -1, end: this.#lines.length, indent: -1 };
    const [outer, key] = [this.#blockAt(path.slice(0, -1)), path.at(-1) as string | number];
    const children = outer ? this.#childrenOf(outer) : [];
    if (typeof key === "number") return children[key];
    return children.find(({ start }) => new RegExp(`^\\s*["']?${key}["']?\\s*:`).test(this.#line(start)));
  }

  #edited(lines: readonly string[], path: JsonPath, value: unknown): YamlText {
    const edited = new YamlText(lines.join(""));
    if (JSON.stringify(valueAt(edited.value, ...path)) === JSON.stringify(value)) return edited;
    throw new Error("not in block style");
  }

  isEmptyAt(path: JsonPath): boolean {
    if (path.length === 0) return this.text.trim() === "";
    return this.#blockAt(path) !== undefined && Object.keys(valueAt(this.value, ...path) ?? {}).length === 0;
  }

  /** Replaces a list's item, or adds an entry at the end of its mapping or list, which is made if need be. */
  with(path: JsonPath, value: unknown): YamlText {
    const [outer, key] = [path.slice(0, -1), path.at(-1) as string | number];
    const container = this.#blockAt(outer);
    if (!container) return this.with(outer, typeof key === "number" ? [value] : { [key]: value });

    const [old, last] = [this.#blockAt(path), this.#childrenOf(container).at(-1)];
    const lineEnd = this.text.includes("\r\n") ? "\r\n" : "\n";
    const indent = last?.indent ?? (container.indent < 0 ? 0 : container.indent + 2);
    const added = linesOf(key, value, indent).join(lineEnd);
    const { start, end } = old ?? { start: container.end, end: container.end };
    const lines = this.#lines.map((line, row) => (row === container.start ? line.replace(EMPTY_VALUE, "") : line));
    // A file whose last line has no end keeps that habit, so that removing the entry undoes this exactly.
    const isOpen = /[^\n]$/.test(this.#line(end - 1));
    const text = isOpen ? `${old ? "" : lineEnd}${added}` : `${added}${lineEnd}`;
    return this.#edited(lines.toSpliced(start, end - start, text), path, value);
  }

  without(path: JsonPath): YamlText {
    const [block, container] = [this.#blockAt(path), this.#blockAt(path.slice(0, -1))];
    if (!block || !container) throw new Error("not in block style");
    const [isList, isLast] = [typeof path.at(-1) === "number", this.#childrenOf(container).length === 1];
    const emptied = (line: string): string => line.replace(":", isList ? ": []" : ": {}");
    const lines = this.#lines.map((line, row) => (isLast && row === container.start ? emptied(line) : line));
    const text = lines.toSpliced(block.start, block.end - block.start).join("");
    return new YamlText(this.text.endsWith("\n") ? text : text.replace(/\r?\n$/, ""));
  }
}
