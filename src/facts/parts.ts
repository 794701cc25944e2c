// A note as facts, and the headings and marks between them. It is one pass over the lines: no Markdown parser loads.

import type { Document } from "../markdown/document.js";
import { unquoted } from "../markdown/frontmatter.js";
import { type Line, linesOf } from "../markdown/lines.js";
import { oncePer } from "../util/collections.js";
import { inside, isIndex, parentOf } from "../util/paths.js";
import type { Span } from "../util/text.js";

const FACT_KINDS = ["item", "paragraph", "row", "code", "field", "entry"] as const;

/** Some whole lines of a note. The span includes the last line's end. */
export interface Part extends Span {
  /** A `header` is a table's first two lines, and a `mark` anything else that says nothing, such as a rule. */
  kind: (typeof FACT_KINDS)[number] | "heading" | "header" | "mark";
  path: string;
  line: number;
  /** As written, with `\n` between its lines and none after them. */
  text: string;
  /** The same for as long as only spacing, wrapping and the list marker change. */
  key: string;
  /** In frontmatter, the keys that lead to it, such as `metadata.type`. */
  field?: string;
}

/** The unit of change: a list item, a paragraph, a table row, a code block, a frontmatter field or an entry of Hermes. */
export type Fact = Part;

export const isFact = ({ kind }: Part): boolean => kind !== "heading" && kind !== "header" && kind !== "mark";

const ITEM = /^[\s>]*(?:[-*+•]|\d{1,9}[.)])(?:[ \t]+|$)/;
const HEADING = /^ {0,3}#{1,6}(?:[ \t]|$)/;
const ROW = /^\s*\|/;
const UNDER_HEADER = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const RULE = /^\s*(?:[-*_=][ \t]*){3,}$/;
const CONFLICT = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const BLANK = /^[\s>]*$/;
const ENTRY_SEPARATOR = /^§[ \t]*$/m;

/** What Claude Code adds to a note whenever it is written. */
const BOOKKEEPING = ["modified", "originSessionId", "node_type"];

export const isFence = ({ kind, text }: Part): boolean => kind === "mark" && FENCE.test(text);

export const withoutMarker = (text: string): string => text.replace(ITEM, "");

export const factKey = (text: string): string =>
  withoutMarker(text)
    .replace(/^[ \t]*>|\s/gm, "")
    .normalize();

type Run = [kind: Part["kind"], first: number, end: number, field?: string];

/** For each line that opens a code block, the line after the one that closes it. */
function fenceFinder(lines: readonly Line[]): (at: number, fence: string) => number | undefined {
  const neverClosed = new Map<string, number>();
  return (at, fence) => {
    const character = fence.charAt(0);
    if (fence.length >= (neverClosed.get(character) ?? Number.POSITIVE_INFINITY)) return undefined;
    for (let index = at + 1; index < lines.length; index++) {
      const text = (lines[index] as Line).text.trim();
      if (text.startsWith(fence) && !text.replaceAll(character, "")) return index + 1;
    }
    neverClosed.set(character, fence.length);
    return undefined;
  };
}

function* markdownRuns(lines: readonly Line[], from: number): Generator<Run> {
  const textAt = (index: number): string => lines[index]?.text ?? "";
  const endOfCode = fenceFinder(lines);
  const startsTable = (index: number): boolean => UNDER_HEADER.test(textAt(index + 1)) && textAt(index).includes("|");
  const endsText = (index: number): boolean =>
    [BLANK, ITEM, HEADING, ROW, RULE, FENCE, CONFLICT].some((form) => form.test(textAt(index))) || startsTable(index);
  let inTable = false;

  function runAt(at: number): Run {
    const text = textAt(at);
    const fence = FENCE.exec(text)?.[1];
    // A fence that is never closed must not make one fact of all the rest.
    const end = fence && endOfCode(at, fence);
    if (fence) return end ? ["code", at, end] : ["mark", at, at + 1];
    if (RULE.test(text) || CONFLICT.test(text)) return ["mark", at, at + 1];
    if (HEADING.test(text)) return ["heading", at, at + 1];
    if (startsTable(at)) return ["header", at, at + 2];
    if (ROW.test(text) || (inTable && text.includes("|"))) return ["row", at, at + 1];
    if (!ITEM.test(text) && /^(?!={7}$)=+\s*$/.test(textAt(at + 1))) return ["heading", at, at + 2];
    let next = at + 1;
    while (!endsText(next)) next++;
    return [ITEM.test(text) ? "item" : "paragraph", at, next];
  }

  for (let at = from; at < lines.length; ) {
    const run: Run | undefined = BLANK.test(textAt(at)) ? undefined : runAt(at);
    inTable = run?.[0] === "header" || run?.[0] === "row";
    if (run) yield run;
    at = run?.[2] ?? at + 1;
  }
}

function* entryRuns(lines: readonly Line[], from: number): Generator<Run> {
  let open: Run | undefined;
  for (let at = from; at < lines.length; at++) {
    const { text } = lines[at] as Line;
    if (ENTRY_SEPARATOR.test(text)) {
      if (open) yield open;
      open = undefined;
      yield ["mark", at, at + 1];
    } else if (text.trim()) open = ["entry", open?.[1] ?? at, at + 1];
  }
  if (open) yield open;
}

const FIELD = /^(\s*)["']?([\w\u00c0-\uffff][\w\u00c0-\uffff .-]*)["']?[ \t]*:(?!\/\/)(.*)$/;

/** Each value is a field with the lines that continue it. A key that only holds other keys is a mark. */
function* fieldRuns(lines: readonly Line[], end: number): Generator<Run> {
  const textAt = (index: number): string => (index < end ? (lines[index]?.text ?? "") : "---");
  const depthAt = (index: number): number => textAt(index).search(/\S/);
  let parents: { depth: number; name: string }[] = [];
  for (let at = 0; at < end; at++) {
    if (depthAt(at) < 0) continue;
    const [, indent = "", name, value = ""] = FIELD.exec(textAt(at)) ?? [];
    if (name === undefined) {
      yield textAt(at).trim() === "---" ? ["mark", at, at + 1, ""] : ["field", at, at + 1, textAt(at).trim()];
      continue;
    }
    parents = parents.filter(({ depth }) => depth < indent.length);
    const field = [...parents.map((parent) => parent.name), name.trim()].join(".");
    const first = at;
    const isParent = !value.trim() && depthAt(at + 1) > indent.length && FIELD.test(textAt(at + 1));
    if (isParent) parents.push({ depth: indent.length, name: name.trim() });
    const goesOn = (index: number): boolean => depthAt(index) > indent.length || /^\s*- /.test(textAt(index));
    for (let next = at + 1; !isParent && (goesOn(next) || depthAt(next) < 0); next++) if (goesOn(next)) at = next;
    yield [isParent || BOOKKEEPING.includes(name) ? "mark" : "field", first, at + 1, field];
  }
}

/** What a field says, however it is quoted or folded. */
export const fieldValueOf = ({ text }: Part): string =>
  unquoted(
    text
      .replace(/^[^:]*:\s*(?:[|>][+-]?\s*\n)?/, "")
      .replace(/\s+/g, " ")
      .trim(),
  );

function readParts({ path, text: whole, bodyStart, body }: Document): Part[] {
  const lines = [...linesOf(whole)];
  const head = lines.filter(({ start }) => start < bodyStart).length;
  const bodyRuns = ENTRY_SEPARATOR.test(body) ? entryRuns : markdownRuns;
  return [...fieldRuns(lines, head), ...bodyRuns(lines, head)].map(([kind, first, next, field]): Part => {
    const [{ start }, last] = [lines[first] as Line, lines[next - 1] as Line];
    const text = whole.slice(start, last.end).replace(/\r\n?/g, "\n").trimEnd();
    const part: Part = { kind, path, start, end: last.next, line: first + 1, text, key: factKey(text) };
    if (field !== undefined)
      return { ...part, field, key: `${field.split(".").at(-1)}:${factKey(fieldValueOf(part))}` };
    if (kind === "header") part.key = factKey(text.split("\n")[0] ?? "");
    return isFact(part) && /^[!-/:-@[-`{-~]*$/.test(part.key) ? { ...part, kind: "mark" } : part;
  });
}

/** By its bytes, since a history gives each version once as the result of a change, and again as the start of the next. */
const readings = oncePer((_: Buffer) => new Map<string, Part[]>());

/** Everything in a note but its blank lines, in order. */
export function partsOf(document: Document): Part[] {
  const known = readings(document.bytes);
  if (!known.has(document.path)) known.set(document.path, readParts(document));
  return known.get(document.path) as Part[];
}

const factsAmong = oncePer((parts: Part[]): Fact[] => parts.filter(isFact));

export const factsOf = (document: Document | undefined): Fact[] => (document ? factsAmong(partsOf(document)) : []);

/** A line that ends a sentence, or comes before a `Label:`, was not broken off by wrapping. */
const standsAlone = (line: string, next: string): boolean =>
  /[.!?。！？][\s*_)"']*$/.test(line) || /^[^.,:：]{1,40}[:：]/.test(next) || !/^\s*\p{Ll}/u.test(next);

/** Agents often write one statement a line with no blank line between, which Markdown takes for one paragraph. */
export function statementsOf(fact: Fact, { text: whole }: Document): Fact[] {
  if ((fact.kind !== "paragraph" && fact.kind !== "entry") || !fact.text.includes("\n")) return [fact];
  const lines = [...linesOf(whole.slice(0, fact.end), fact.start)];
  const statements: Fact[] = [];
  let first = 0;
  for (const [index, { text: last, next }] of lines.entries()) {
    const following = lines[index + 1];
    if (following && last.trim() && !standsAlone(last, following.text)) continue;
    const own = lines.slice(first, index + 1);
    const text = own.map((line) => line.text).join("\n");
    const { start } = own[0] as Line;
    if (text.trim()) statements.push({ ...fact, start, end: next, line: fact.line + first, text, key: factKey(text) });
    first = index + 1;
  }
  return statements;
}

/** The note that an entry of an index leads to. */
export function entryTarget({ path, text }: Fact): string | undefined {
  const target = isIndex(path) && /\]\(<?(?:\.\/)?([^):>]+\.md)[)#>]/.exec(text)?.[1];
  return target ? inside(parentOf(path), target.replaceAll("%20", " ")) : undefined;
}

/** A fact on one line, without its list marker. */
export const oneLine = <Text extends string>(text: Text): Text =>
  withoutMarker(text).replace(/\s+/g, " ").trim() as Text;

/** A test of whether a text holds another, in any case and however it is wrapped. */
export function holds(wanted: string): (text: string) => boolean {
  const lower = (text: string): string => text.normalize().toLowerCase();
  const words = lower(wanted).trim().split(/\s+/);
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+"));
  return (text) => pattern.test(lower(text));
}
