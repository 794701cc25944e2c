import { type Masked, mask, quote } from "../engine/mask.js";
import type { Document } from "../markdown/document.js";
import { diff } from "../util/lazy.js";
import { clip, printable } from "../util/text.js";
import { type Plan, touchedFiles } from "./apply.js";

const MAX_COMPARED = 1_000_000;
const MAX_LINE = 1000;
const MAX_EDIT_LENGTH = 2000;

/** The plan as the lines of a unified diff, safe to print. */
export function diffOf(plan: Plan): Masked[] {
  const { original, repaired } = plan;
  return touchedFiles(plan).flatMap(({ path, from = path }) => {
    const [before, after] = [original.document(from), repaired.document(path)];
    // A repair can take a value out of the context that showed it to be secret, so each side is masked by both.
    const shown = (side: Document | undefined): string =>
      side ? (side.bom ? "\ufeff" : "") + quote(side.text, [original, repaired]) : "";
    const [old, updated] = [shown(before), shown(after)];
    const patch =
      old.length > MAX_COMPARED
        ? undefined
        : diff().structuredPatch("", "", old, updated, "", "", { context: 3, maxEditLength: MAX_EDIT_LENGTH });
    const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
      ...lines,
    ]);
    const header = [before ? `--- a/${before.path}` : "--- /dev/null", after ? `+++ b/${path}` : "+++ /dev/null"].map(
      (line) => mask(line, [original, repaired]),
    );
    return [...header, ...(hunks ?? ["@@ too large to show @@"])].map(
      (line) => clip(line, MAX_LINE).split("\t").map(printable).join("\t") as Masked,
    );
  });
}
