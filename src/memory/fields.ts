import { type FieldContract, fieldContractOf, type Layout } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { type FieldLine, fieldValue, frontmatterHint } from "../markdown/frontmatter.js";
import { isIndex, stemOf } from "../util/paths.js";
import { type Span, shown } from "../util/text.js";

interface Fault extends Span {
  /** Completes a sentence that starts with the file's name. */
  message: string;
  hint: string;
}

/** A line of frontmatter with the lines that continue it. */
export interface Field {
  first: FieldLine;
  rest: FieldLine[];
  /** The contract's key that this field is the value of. Absent for an field that cannot stay. */
  key?: string | undefined;
}

/** The frontmatter that the harness demands of this file, if any. */
export function contractFor(layout: Layout, path: string): FieldContract | undefined {
  const fields = fieldContractOf(layout);
  return fields && (layout.governs?.(path) ?? true) && (fields.lenient || !isIndex(path)) ? fields : undefined;
}

const keysOf = ({ required, optional }: FieldContract): string[] => [...required, ...optional];

const at = ({ start, end }: Span, message: string, hint: string): Fault => ({ start, end, message, hint });

const isIndented = (line: FieldLine): boolean => /^[ \t]/.test(line.text);

export const isEmptyValue = (value: string, { lenient }: FieldContract): boolean =>
  value === "" || (!lenient && (value === '""' || value === "''"));

export function fieldsIn(lines: readonly FieldLine[], contract: FieldContract): Field[] {
  const allowed = keysOf(contract);
  const fields: Field[] = [];
  const seen = new Set<string>();
  let afterBlank = false;
  for (const line of lines) {
    const last = fields.at(-1);
    const spelled = line.key.replace(/[\s"']/g, "").toLowerCase();
    const key = allowed.includes(spelled) && (contract.lenient || !seen.has(spelled)) ? spelled : undefined;
    const continues = isIndented(line)
      ? contract.lenient || !key
      : !key && !line.isField && !afterBlank && !line.text.startsWith("#");
    afterBlank = !line.text.trim();
    if (!line.text || (contract.lenient && continues && isIndented(line) && !last)) continue;
    if (last && continues) last.rest.push(line);
    else fields.push({ first: line, rest: [], key });
    if (key && !continues) seen.add(key);
  }
  return fields;
}

export function fieldFault({ first, rest, key }: Field, contract: FieldContract): Fault | undefined {
  const allowed = keysOf(contract);
  const stray = rest.find((line) => !contract.lenient || !isIndented(line));
  const blank = (line: FieldLine): Fault => at(line, "has a frontmatter line of only spaces", "Delete that line");
  if (!first.text.trim()) return blank(first);
  if (!key) {
    const move = `Move this line below the closing ---. Frontmatter holds only ${allowed.join(" and ")}`;
    if (allowed.includes(first.key)) return at(first, `has ${first.key} twice in its frontmatter`, move);
    if (first.isField) return at(first, `has the frontmatter key ${shown(first.key)}, which Letta rejects`, move);
    return at(
      first,
      `has ${first.text.startsWith("#") ? "a comment" : "a line without a key"} in its frontmatter`,
      move,
    );
  }
  if (key !== (contract.lenient ? first.key.replaceAll(" ", "") : first.key)) {
    return at(first, `spells the frontmatter key ${key} as ${shown(first.key)}`, `Start the line with ${key}:`);
  }
  if (stray && rest.every((line) => !line.text.trim())) return blank(stray);
  if (stray)
    return at(stray, `has its ${key} on more than one line`, `Put the whole ${key} on one line, after ${key}:`);
  if (contract.required.includes(key) && isEmptyValue(first.value, contract)) {
    return at(first, `has an empty ${key}`, `Write a few words after ${key}: on the same line`);
  }
  return undefined;
}

/** What Letta's line-by-line reader rejects, leaving aside the encoding and the line ends. */
export function fieldFaults({ path, frontmatter, text }: Document, contract: FieldContract): Fault[] {
  const sample = (key: string): string =>
    key === "name" ? `name: ${shown(stemOf(path))}` : `${key}: what this file holds`;
  if (!frontmatter?.hasFields) {
    const template = frontmatterHint(contract.required.map(sample));
    const language = /^---[a-z]+\b/.exec(text);
    if (language) return [at({ start: 0, end: language[0].length }, "does not open with a bare --- line", template)];
    return [at({ start: 0, end: 0 }, "has no frontmatter", template)];
  }
  const { opening, closing, lines } = frontmatter;
  if (opening.start > 0) return [at(opening, "has blank space before its frontmatter", "Make --- the very first line")];
  if (!closing) return [at(opening, "has frontmatter that is never closed", "Add a line --- after the last key")];
  const spaced = [opening, closing].find((fence) => fence.text !== "---");
  if (spaced) return [at(spaced, "has trailing spaces after ---, which Letta rejects", "Delete the spaces after ---")];

  const fields = fieldsIn(lines, contract);
  const missing = contract.required.filter((key) => !fields.some((field) => field.key === key));
  const faults = fields.flatMap((field) => fieldFault(field, contract) ?? []);
  if (missing.length === 0) return faults;
  const add = `Add ${missing.map((key) => `the line \`${sample(key)}\``).join(" and ")} between the --- lines`;
  return [at(opening, `has no ${missing.join(" or ")} in its frontmatter`, add), ...faults];
}

const hasReadOnlyKey = (layout: Layout, { path }: Document): boolean =>
  contractFor(layout, path)?.optional.includes("read_only") ?? false;

/** The value of v1's `read_only` key, which only the person may set. "" if there is none. */
const readOnlyValue = (layout: Layout, document: Document | undefined): string =>
  (document && hasReadOnlyKey(layout, document) && fieldValue(document.frontmatter, "read_only")) || "";

export const isFrozen = (layout: Layout, document: Document | undefined): boolean =>
  readOnlyValue(layout, document) === "true";

/** Whether `read_only` was added, changed or removed, however it is spaced. */
export function altersReadOnly(layout: Layout, before: Document | undefined, after: Document): boolean {
  const was = readOnlyValue(layout, before);
  const lines = hasReadOnlyKey(layout, after) ? (after.frontmatter?.lines ?? []) : [];
  const given = lines.filter((line) => !isIndented(line) && line.key.replaceAll(" ", "") === "read_only");
  return given.some(({ value }) => !before || value !== was) || (was !== "" && readOnlyValue(layout, after) === "");
}
