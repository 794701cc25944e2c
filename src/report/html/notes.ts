import { compareText, groupBy } from "../../util/collections.js";
import { ancestorsOf, isIndex, nameOf, parentOf } from "../../util/paths.js";
import { count, digits } from "../../util/text.js";
import type { Reach } from "../context.js";
import { isUnreachable, type Report, type ShownNote } from "../view.js";
import { reachLine } from "../wording.js";
import { firstOf, html, type Markup, tag } from "./markup.js";

/** Up to this many notes, every folder starts open. Beyond it, only the first few with something marked do. */
const ALL_OPEN = 40;
const MAX_OPEN_FOLDERS = 3;
const FIRST_SHOWN = 12;

const WHY_UNREACHABLE: Partial<Record<Reach, string>> = {
  unindexed: "no index leads here",
  hidden: "a folder above it has no index",
  cut: "its index line is never loaded",
};

/** Every note, by folder. */
export function notes(report: Report): Markup {
  const { tree, findings, rules, notes: counts } = report;
  const byPath = groupBy(
    findings.filter(({ rule }) => !rules[rule]?.isAboutReach),
    ({ path }) => path,
  );
  const inFolder = groupBy(tree, ({ path }) => parentOf(path));
  const below = groupBy(
    tree.flatMap((note) => ancestorsOf(note.path).map((folder) => ({ folder, note }))),
    ({ folder }) => folder,
  );
  const subfolders = groupBy(below.keys(), parentOf);
  const isMarked = ({ path, reach }: ShownNote): boolean => isUnreachable(reach) || byPath.has(path);
  const troubled = [...below].filter(([, own]) => own.some(({ note }) => isMarked(note))).map(([folder]) => folder);
  const open = new Set(tree.length <= ALL_OPEN ? below.keys() : troubled.sort().slice(0, MAX_OPEN_FOLDERS));

  const note = ({ path, reach }: ShownNote): Markup => {
    const why = WHY_UNREACHABLE[reach];
    const marks = [
      reach === "core" && tag("core", "in every prompt"),
      why && html`${tag("warn", "unreachable")} <span class="faint why">${why}</span>`,
      // Where no note's reach is checked, the sentence above the tree says so once.
      reach === "unchecked" && counts.unchecked + counts.core < counts.total && tag("faint", "reach not checked"),
      Array.from(
        groupBy(byPath.get(path) ?? [], ({ rule }) => rule),
        ([rule, [first]]) => tag(first?.level ?? "", rule),
      ),
    ];
    return html`<div class="note"><code>${nameOf(path)}</code>${marks}</div>`;
  };
  const folder = (path: string): Markup => {
    const own = (below.get(path) ?? []).map((each) => each.note);
    const unreachable = own.filter(({ reach }) => isUnreachable(reach)).length;
    const flagged = own.filter((each) => byPath.has(each.path)).length;
    const tally = [
      count(own.length, "note"),
      unreachable && `${digits(unreachable)} unreachable`,
      flagged && `${digits(flagged)} with findings`,
    ];
    return html`<details class="folder" ${open.has(path) && "open"}><summary><code>${nameOf(path)}/</code> <span class="faint">${tally.filter(Boolean).join(", ")}</span></summary>${contents(path)}</details>`;
  };
  const rank = (each: ShownNote): number =>
    each.reach === "core" ? 0 : isIndex(each.path) ? 1 : isUnreachable(each.reach) ? 2 : isMarked(each) ? 3 : 4;
  const contents = (path: string): Markup => {
    const own = (inFolder.get(path) ?? []).sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
    const folders = (subfolders.get(path) ?? []).sort((a, b) => +open.has(b) - +open.has(a) || compareText(a, b));
    return html`${firstOf(own.map(note), FIRST_SHOWN, (rest) => count(rest, "more note"))}${firstOf(folders.map(folder), FIRST_SHOWN, (rest) => count(rest, "more folder"))}`;
  };
  const limit = counts.unchecked > 0 && " Reach is checked only where an index is meant to lead.";
  return html`<h3 id="notes">Notes</h3><p>${reachLine(report)}.${limit}</p><div class="tree">${contents("")}</div>`;
}
