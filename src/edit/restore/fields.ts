// Undoes a change to the frontmatter.
import { fieldValueOf, type Part, partsOf } from "../../facts/parts.js";
import type { Document } from "../../markdown/document.js";

export interface Undo {
  /** Whether to undo what happened to a fact. Either of its wordings may say so. */
  isWanted(fact: Part): boolean;
  /** Whether the facts that the change added go. */
  takesBack: boolean;
  /** An edited fact stays as it is, gets its old wording back, or stands in both. */
  edits: "keep" | "undo" | "both";
}

const headOf = (document: Document | undefined): Part[] =>
  document ? partsOf(document).filter(({ field }) => field !== undefined) : [];

const parentOf = (field = ""): string => field.split(".").slice(0, -1).join(".");
const indentOf = ({ text }: Part): string => /^ */.exec(text)?.[0] ?? "";
const isWithin = ({ field = "" }: Part, parent: string): boolean => !parent || `${field}.`.startsWith(`${parent}.`);

/** A note that holds both texts is described by both descriptions. */
function bothDescriptions(old: Part, current: Part): Part {
  const [was, is] = [fieldValueOf(old), fieldValueOf(current)];
  if (is.includes(was)) return current;
  const both = [is, was].filter(Boolean).join("; ");
  const isPlain = [old, current].every((part) => part.text.endsWith(`: ${fieldValueOf(part)}`));
  return { ...current, text: `description: ${isPlain ? both : JSON.stringify(both)}` };
}

/** Puts a field at the end of its parent, which comes back first if it is gone. */
function withField(head: Part[], field: Part, old: readonly Part[]): Part[] {
  const parent = parentOf(field.field);
  const holder = parent ? head.find((part) => part.field === parent) : undefined;
  if (holder?.kind === "field") return head;
  if (parent && !holder)
    return withField(withField(head, old.find((part) => part.field === parent) as Part, old), field, old);
  const sibling = head.find((part) => part.field && parentOf(part.field) === parent);
  const text = sibling ? field.text.replace(new RegExp(`^${indentOf(field)}`, "gm"), indentOf(sibling)) : field.text;
  const last = head.findLastIndex((part) => part.field && isWithin(part, parent));
  return head.toSpliced(Math.max(last, 0) + 1, 0, { ...field, text });
}

/** The frontmatter as it should be. A value that was set since always stays. */
export function mergedFields(
  old: Document,
  made: Document | undefined,
  current: Document | undefined,
  undo: Undo,
): string {
  const { isWanted, edits, takesBack } = undo;
  const [was, became, is] = [headOf(old), headOf(made), headOf(current)];
  const asWritten = (document: Document | undefined): string => document?.text.slice(0, document.bodyStart) ?? "";
  if (is.length === 0) {
    const isDue = !current || (became.length === 0 && was.some((part) => part.kind === "field" && isWanted(part)));
    return isDue ? asWritten(old) : "";
  }
  const valueIn = (head: readonly Part[], { field, key }: Part): Part | undefined =>
    head.find((part) => part.field === field) ?? head.find((part) => part.kind === "field" && part.key === key);

  const kept = is.flatMap((part): Part[] => {
    const [before, after] = [valueIn(was, part), valueIn(became, part)];
    if (part.kind !== "field" || !after || before?.key === after.key) return [part];
    if (![before, after].some((each) => each && isWanted(each))) return [part];
    if (before && edits === "both" && part.field === "description") return [bothDescriptions(before, part)];
    if (part.key !== after.key) return [part];
    if (!before) return takesBack ? [] : [part];
    return [edits === "undo" && before.field === part.field ? before : part];
  });
  const isEmptied = (part: Part): boolean =>
    [is, kept].map((head) => head.some(({ field }) => !!part.field && parentOf(field) === part.field)).join() ===
    "true,false";
  const gone = was.filter(
    (part) => part.kind === "field" && isWanted(part) && !valueIn(became, part) && !valueIn(is, part),
  );
  const head = gone.reduce(
    (parts, field) => withField(parts, field, was),
    kept.filter((part) => !isEmptied(part)),
  );
  if (head.length === is.length && head.every((part, index) => part === is[index])) return asWritten(current);
  return was.length === 0 && head.every(({ field }) => !field) ? "" : head.map(({ text }) => `${text}\n`).join("");
}
