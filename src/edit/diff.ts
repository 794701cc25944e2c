import { type Masked, mask, masked, quote } from "../engine/mask.js";
import type { Document } from "../markdown/document.js";
import { diff } from "../util/lazy.js";
import { clip, printable } from "../util/text.js";
import { type Plan, touchedFiles } from "./apply.js";

const MAX_COMPARED = 1_000_000;
const MAX_LINE = 1000;
const MAX_EDIT_LENGTH = 2000;

const asLine = (line: string): Masked => clip(line, MAX_LINE).split("\t").map(printable).join("\t") as Masked;

/** The hunks of a unified diff, as lines that are safe to print. */
export function hunksOf(old: Masked | "", updated: Masked | ""): Masked[] {
  const patch =
    old.length > MAX_COMPARED
      ? undefined
      : diff().structuredPatch("", "", old, updated, "", "", { context: 3, maxEditLength: MAX_EDIT_LENGTH });
  const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
    ...lines,
  ]);
  return (hunks ?? ["@@ too large to show @@"]).map(asLine);
}

/** The plan as a unified diff. */
export function diffOf(plan: Plan): Masked[] {
  // An edit can take a value out of the context that showed it to be secret, so each side is masked by both.
  const sources = [plan.original, plan.repaired];
  const shown = (side: Document | undefined): Masked =>
    side ? masked`${side.bom && masked`\ufeff`}${quote(side.text, sources)}` : masked``;
  return touchedFiles(plan).flatMap(({ path, from = path }) => {
    const [before, after] = [plan.original.document(from), plan.repaired.document(path)];
    const header = [before ? `--- a/${from}` : "--- /dev/null", after ? `+++ b/${path}` : "+++ /dev/null"];
    return [...header.map((line) => asLine(mask(line, sources))), ...hunksOf(shown(before), shown(after))];
  });
}
