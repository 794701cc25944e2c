import { basename } from "node:path";
import type { CorePoint } from "../../api/core-history.js";
import type { Health } from "../../api/health.js";
import type { Finding } from "../../engine/finding.js";
import type { Result } from "../../engine/result.js";
import { groupBy } from "../../util/collections.js";
import { count, digits } from "../../util/text.js";
import { placeOf, tally } from "../text.js";
import { budget, chart } from "./core.js";
import { indexTree } from "./index-tree.js";
import { html, type Markup } from "./markup.js";
import { STYLE } from "./style.js";

/** A rule with more findings than this starts closed. */
const MAX_OPEN = 20;

const finding = (each: Finding): Markup =>
  html`<div class="finding"><p>${each.message}</p><code class="faint">${placeOf(each)}</code>${each.excerpt && html`<pre>${each.excerpt.text}</pre>`}<p class="faint">Next: ${each.hint}${each.fixable && html`<span class="tag good">fix repairs it</span>`}</p></div>`;

function findings({ findings: all, summary }: Result): Markup {
  if (all.length === 0) return html`<p class="good">None.</p>`;
  const groups = Array.from(
    groupBy(all, ({ level, rule }) => `${level} ${rule}`),
    ([label, group]) =>
      html`<details ${(group.length <= MAX_OPEN || group.length === all.length) && "open"}><summary><b class="${group[0]?.level}">${label}</b> <span class="faint">${digits(group.length)}</span></summary>${group.map(finding)}</details>`,
  );
  return html`<div class="scroll">${groups}${summary.omitted > 0 && html`<p class="faint">And ${digits(summary.omitted)} more.</p>`}</div>`;
}

/** One page with no script, which loads nothing. */
export function reportPage(
  { workspace, memory, result, core, uncommitted }: Health,
  history: readonly CorePoint[],
): string {
  const title = `Memory report: ${basename(workspace.dir)}`;
  const section = (heading: string, body: Markup): Markup => html`<section><h2>${heading}</h2>${body}</section>\n`;
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style>
<header><h1>${title}</h1><p><b class="${result.findings[0]?.level ?? "good"}">${tally(result.summary)}</b>
<span class="faint">in ${count(memory.paths.length, "file")} · ${memory.layout.name} (${memory.layout.title})${uncommitted.length > 0 && ` · ${digits(uncommitted.length)} uncommitted`}</span></p></header>
<main>${[
    section("Core budget", budget(core)),
    section("Core size over the history", chart(history, core)),
    section("Index tree", indexTree(memory, result.findings)),
    section("Findings", findings(result)),
  ]}</main></html>
`.source;
}
