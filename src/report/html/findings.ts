import type { Finding, Severity } from "../../engine/finding.js";
import { groupBy } from "../../util/collections.js";
import { count, digits } from "../../util/text.js";
import { placeOf } from "../text.js";
import type { Report } from "../view.js";
import { firstOf, html, type Markup, tag } from "./markup.js";

const FIRST_SHOWN = 3;
const MAX_OPEN_RULES = 3;
const MAX_PER_RULE = 1000;

const LEVELS: Record<Severity, string> = { block: "blocking problem", error: "error", warn: "warning" };

function finding(each: Finding): Markup {
  const { message, excerpt, hint, fixable } = each;
  const quoted =
    excerpt &&
    html`<pre>${excerpt.text.slice(0, excerpt.start)}<mark>${excerpt.text.slice(excerpt.start, excerpt.end)}</mark>${excerpt.text.slice(excerpt.end)}</pre>`;
  return html`<div class="finding"><p>${message} <code class="faint">${placeOf(each)}</code></p>${quoted}<p class="faint">${hint}${fixable && tag("good", "fix repairs it")}</p></div>`;
}

/** By rule. Those of the worst level start open. */
export function findings({ findings: all, summary, rules }: Report): Markup | undefined {
  if (all.length === 0) return undefined;
  const groups = [...groupBy(all, ({ level, rule }) => `${level} ${rule}`).values()];
  const sections = groups.map((group, index) => {
    const { level, rule } = group[0] as Finding;
    const items = group.slice(0, MAX_PER_RULE).map(finding);
    const isOpen = level === all[0]?.level && index < MAX_OPEN_RULES;
    return html`<details class="rule" ${isOpen && "open"}><summary><code><b>${rule}</b></code>${tag(level, count(group.length, LEVELS[level]))} <span class="faint">${rules[rule]?.summary}</span></summary>${firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} more`)}</details>`;
  });
  const unlisted = groups.reduce((total, { length }) => total + Math.max(0, length - MAX_PER_RULE), summary.omitted);
  return html`<h3 id="findings">Findings</h3>${sections}${unlisted > 0 && html`<p class="faint">${digits(unlisted)} more are counted, and not listed.</p>`}`;
}
