import { UPGRADE } from "../../layouts/letta-upgrade.js";
import { type Document, documentFrom } from "../../markdown/document.js";
import { repairFields } from "../../memory/field-repair.js";
import { contractFor, fieldFaults } from "../../memory/fields.js";
import { printable, splice } from "../../util/text.js";

/** An index has no frontmatter, so what that said becomes its first lines. */
function asIndex({ text, frontmatter, body }: Document): string {
  if (!frontmatter?.closing || !frontmatter.hasFields) return text.replace(/^---\n/, "***\n");
  const lines = frontmatter.lines.map((line) => line.text.replace(/^description: *[>|]?[+-]?/, "").trim());
  return `${lines.filter(Boolean).join("\n")}\n\n${body}`.trimStart();
}

/** A note as v2 reads it: with LF line ends, a name and a description. `oldPath` is where it was. */
export function asV2({ path, text }: Document, oldPath: string): string {
  const old = documentFrom(path, text.replace(/\r\n?/g, "\n"));
  const obsolete = contractFor(UPGRADE.from, oldPath)?.optional ?? [];
  const dropped = (old.frontmatter?.hasFields ? old.frontmatter.lines : [])
    .filter(({ key, text }) => obsolete.includes(key) && !/^\s/.test(text))
    .map(({ start, next }) => ({ start, end: next, text: "" }));
  const note = documentFrom(path, splice(old.text, dropped));
  const contract = contractFor(UPGRADE.to, path);
  if (!contract) return asIndex(note);
  if (fieldFaults(note, contract).length === 0) return note.text;

  const repaired = splice(note.text, [repairFields(note, contract)]);
  const name = printable(UPGRADE.nameOf(path));
  const isNamed =
    note.frontmatter?.hasFields && note.frontmatter.lines.some(({ key, value }) => /^name$/i.test(key) && value);
  return isNamed || !name ? repaired : repaired.replace(/^name: .*/m, () => `name: ${name}`);
}
