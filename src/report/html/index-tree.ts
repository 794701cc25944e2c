import type { Finding } from "../../engine/finding.js";
import { mask } from "../../engine/mask.js";
import type { Memory } from "../../memory/memory.js";
import { compareText, groupBy, unique } from "../../util/collections.js";
import { ancestorsOf, isIndex, nameOf, parentOf } from "../../util/paths.js";
import { count } from "../../util/text.js";
import { html, type Markup } from "./markup.js";

/** Up to this many files, every folder starts open. Beyond it, only those with findings do. */
const ALL_OPEN = 60;

const LABELS: Record<string, string> = {
  unindexed: "orphan",
  "broken-link": "broken link",
  "index-chain": "missing",
  "root-index": "missing",
};

export function indexTree(memory: Memory, findings: readonly Finding[]): Markup {
  const byPath = groupBy(findings, ({ path }): string => path);
  // A finding can be about a file that should be there and is not.
  const paths = unique([...memory.markdownPaths.map((path) => mask(path, memory)), ...byPath.keys()]);
  const files = groupBy(paths, parentOf);
  const below = groupBy(paths.flatMap(ancestorsOf), (folder) => folder);
  const folders = groupBy(below.keys(), parentOf);
  const troubled = groupBy(
    findings.flatMap(({ path }) => ancestorsOf(path)),
    (folder) => folder,
  );

  const file = (path: string): Markup => {
    const own = byPath.get(path) ?? [];
    const tags = Array.from(
      groupBy(own, ({ rule }) => rule),
      ([rule, [first]]) => html`<span class="tag ${first?.level}">${LABELS[rule] ?? rule}</span>`,
    );
    const links = own
      .filter(({ rule }) => rule === "broken-link")
      .map(({ message }) => html`<li class="error">↳ ${message}</li>`);
    const name = isIndex(path) ? html`<b>${nameOf(path)}</b>` : nameOf(path);
    return html`<li>${name}${memory.isCore(path) && html`<span class="tag core">core</span>`}${tags}${links.length > 0 && html`<ul>${links}</ul>`}</li>`;
  };
  const folder = (path: string): Markup => {
    const problems = troubled.get(path)?.length ?? 0;
    const note = html` <span class="faint">${count(below.get(path)?.length ?? 0, "file")}${problems > 0 && `, ${count(problems, "finding")}`}</span>`;
    return html`<li><details ${(problems > 0 || paths.length <= ALL_OPEN) && "open"}><summary>${nameOf(path)}/${note}</summary>${contents(path)}</details></li>`;
  };
  const indexFirst = (a: string, b: string): number => Number(isIndex(b)) - Number(isIndex(a)) || compareText(a, b);
  const contents = (path: string): Markup =>
    html`<ul>${files.get(path)?.sort(indexFirst).map(file)}${folders.get(path)?.sort().map(folder)}</ul>`;
  return html`<div class="tree scroll">${contents("")}</div>`;
}
