import { losesAnchor } from "../markdown/anchors.js";
import { declaredName } from "../markdown/frontmatter.js";
import type { Change } from "../memory/change.js";
import { type ActiveRule, type FileRule, isFileRule } from "../memory/rule.js";
import { nameOf } from "../util/paths.js";
import type { Detection } from "./detection.js";
import { checkAsWhole, checkFile, checkFiles } from "./run-rules.js";

/** Whether a link in an untouched file may now lead elsewhere. Most changes only edit text, and keep the headings. */
function mayAffectLinks(change: Change): boolean {
  const { before, after, touched, modified } = change;
  return (
    modified.length < touched.size ||
    modified.some((path) => before.isRegular(path) !== after.isRegular(path) || nameOf(path) === ".gitignore") ||
    change.editedNotes.some(
      ([old, now]) => declaredName(old.frontmatter) !== declaredName(now.frontmatter) || losesAnchor(old, now),
    )
  );
}

/** Every problem of these rules that a change may have made or touched, at a cost that follows the change. */
export function detectInScope(change: Change, rules: readonly ActiveRule[]): Detection[] {
  const { after } = change;
  const touched = [...change.touched].filter(after.has);
  after.prefetch(touched);
  // Not through the index, which knows nothing of these files and takes longer to open than they do.
  const inTouched = (reads: FileRule["reads"]): Detection[] =>
    touched.flatMap((path) => checkFile(after, reads, path, rules));
  const isWide = rules.some(({ rule }) => rule.reads === "links") && mayAffectLinks(change);
  const affected = rules.filter(({ rule }) => !isFileRule(rule) && (rule.isAffectedBy?.(change) ?? true));
  return [
    ...inTouched("file"),
    ...(isWide ? checkFiles(after, "links") : inTouched("links")),
    ...checkAsWhole(after, affected),
  ];
}
