import type { FieldContract } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { fieldValue, unquoted } from "../markdown/frontmatter.js";
import { findSecrets } from "../secrets/scan.js";
import { stemOf } from "../util/paths.js";
import { printable, type Replacement } from "../util/text.js";
import { type Field, fieldFault, fieldsIn, isEmptyValue } from "./fields.js";

const MAX_DESCRIPTION = 120;

/** One line about a file, with no markup or secret: its description, else its first line of prose, else its name. */
export function describe(document: Document): string {
  const given = unquoted(fieldValue(document.frontmatter, "description") ?? "");
  const prose = document.body.slice(0, 2000).split(/```|~~~|<!--/)[0] ?? "";
  const sources = document.secrets.length > 0 ? [] : [given, ...prose.split(/[\r\n]/)];
  const words = sources
    .map((line) =>
      line
        .slice(0, 2000)
        .replace(/\]\([^)]*\)|<[^>]*>|[[\]*`<>|]|^[\s#>+-]+/g, "")
        .trim(),
    )
    .find((line) => /[\p{L}\p{N}]/u.test(line));
  const short = words && words.length > MAX_DESCRIPTION ? words.slice(0, MAX_DESCRIPTION).replace(/ \S*$/, "") : words;
  return printable(short && findSecrets(short).length === 0 ? short.toWellFormed() : stemOf(document.path) || "note");
}

function joinedValue({ first, rest }: Field, contract: FieldContract): string {
  const opener = rest.length > 0 && /^[>|][+-]?\d?$/.test(first.value);
  const head = opener || isEmptyValue(first.value, contract) ? "" : first.value;
  const parts = [first.text.includes(":") ? head : "", ...rest.map((line) => line.text.trim())];
  return parts.filter(Boolean).join(" ");
}

/**
 * The edit that makes frontmatter fit the contract. Good lines stay as they are, wrapped values are joined, a missing
 * value comes from the file's earlier version or its own text, and whatever cannot stay moves to the top of the body.
 */
export function repairFields(document: Document, contract: FieldContract, earlier?: Document): Replacement {
  const frontmatter = document.frontmatter?.hasFields ? document.frontmatter : undefined;
  const earlierFields = fieldsIn(earlier?.frontmatter?.closing ? earlier.frontmatter.lines : [], contract);
  const fallback = (key: string): string => {
    const field = earlier?.secrets.length ? undefined : earlierFields.find((each) => each.key === key);
    const derived = key === "name" ? printable(stemOf(document.path)).trim() || "note" : describe(document);
    return (field && joinedValue(field, contract)) || derived;
  };

  const fields = fieldsIn(frontmatter?.lines ?? [], contract);
  const kept: string[] = [];
  const moved: string[] = [];
  for (const field of fields) {
    const lines = [field.first, ...field.rest].map((line) => line.text);
    if (!field.key) moved.push(...lines.filter((line) => line.trim()));
    else if (!fieldFault(field, contract)) kept.push(...lines);
    else kept.push(`${field.key}: ${joinedValue(field, contract) || fallback(field.key)}`);
  }
  for (const [position, key] of contract.required.entries()) {
    if (!fields.some((field) => field.key === key)) kept.splice(position, 0, `${key}: ${fallback(key)}`);
  }

  const end = frontmatter?.end ?? 0;
  const gap = end < document.text.length && !/[\r\n]/.test(document.text.charAt(end));
  const block = ["---", ...kept, "---", ...moved, ...(gap && (moved.length > 0 || !frontmatter) ? [""] : [])];
  return { start: 0, end, text: block.map((line) => line + document.eol).join("") };
}
