import { type Line, linesOf } from "./lines.js";

export interface FieldLine extends Line {
  /** What stands before the first colon, or the whole line if it has none. Only spaces are trimmed, as Letta does. */
  key: string;
  value: string;
  /** Whether it has the shape `key: value`. */
  isField: boolean;
}

/** A block between `---` lines, found also where blank lines, spaces or line ends would hide it from a harness. */
export interface Frontmatter {
  opening: Line;
  closing: Line | undefined;
  /** Without a closing line, the lines up to the first that is no field. */
  lines: FieldLine[];
  /** Where the text after it starts. */
  end: number;
  /** False when it is more likely prose between two horizontal rules. */
  hasFields: boolean;
}

/** More lines than this are not read as frontmatter. */
const MAX_LINES = 2000;

const isFence = (line: Line): boolean => line.text.trimEnd() === "---";

function trimSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (text[start] === " ") start++;
  while (end > start && text[end - 1] === " ") end--;
  return text.slice(start, end);
}

function fieldLine({ start, end, next, text }: Line): FieldLine {
  const colon = text.indexOf(":");
  const key = trimSpaces(colon < 0 ? text : text.slice(0, colon));
  const isField = /^\s*["']?[\w\u00c0-\uffff-]+["']?[ \t]*:(?!\/\/)/.test(text);
  return { start, end, next, text, key, value: trimSpaces(text.slice(colon + 1)), isField };
}

export function readFrontmatter(text: string): Frontmatter | undefined {
  const start = text.search(/\S/);
  if (!text.startsWith("---", start)) return undefined;
  const rest = linesOf(text, start);
  const opening: Line = rest.next().value;
  if (!isFence(opening)) return undefined;

  const inner: FieldLine[] = [];
  let closing: Line | undefined;
  for (const line of rest) {
    if (isFence(line)) closing = line;
    if (closing || inner.push(fieldLine(line)) > MAX_LINES) break;
  }
  // After a paragraph of prose, `---` is a horizontal rule, and the real closing line is missing.
  if (inner.some((line, index) => inner[index - 1]?.text === "" && isProse(line))) closing = undefined;
  const prose = closing ? -1 : inner.findIndex((line) => !line.text.trim() || /^[#-]/.test(line.text) || isProse(line));
  const lines = prose < 0 ? inner : inner.slice(0, prose);
  const first = lines.find((line) => line.text.trim() && !line.text.startsWith("#"));
  const hasFields = first
    ? first.isField || lines.some(isKnownField)
    : closing !== undefined && lines.every((line) => !line.text.trim());
  return { opening, closing, lines, end: (closing ?? lines.at(-1) ?? opening).next, hasFields };
}

const isKnownField = ({ key }: FieldLine): boolean => ["name", "description"].includes(key.replaceAll(" ", ""));

const isProse = (line: FieldLine): boolean => /^[^\s#-]/.test(line.text) && !line.isField && !isKnownField(line);

export const unquoted = (value: string): string => value.replace(/^(["'])(.*)\1$/s, "$2");

/** A top-level value as it is written on its line. */
export const fieldValue = (frontmatter: Frontmatter | undefined, key: string): string | undefined =>
  frontmatter?.lines.find((line) => line.text.startsWith(`${key}:`))?.value;

/** The name that a note gives itself, which wiki links go by. "" if it has none. */
export const declaredName = (frontmatter: Frontmatter | undefined): string =>
  unquoted(fieldValue(frontmatter, "name") ?? "");

/** The hint for a file that lacks frontmatter. */
export const frontmatterHint = (fields: readonly string[]): string =>
  `Start the file with these ${fields.length + 2} lines: ${["---", ...fields, "---"].map((line) => `\`${line}\``).join(", ")}`;
