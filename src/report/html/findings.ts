import type { Finding, Severity } from "../../engine/finding.js";
import { unique } from "../../util/collections.js";
import { count, digits, listed } from "../../util/text.js";
import { locationOf } from "../text.js";
import type { Report } from "../view.js";
import { command, firstOf, html, type Markup, tag } from "./markup.js";

const FIRST_SHOWN = 3;
const MAX_OPEN_RULES = 3;
const MAX_PER_RULE = 1000;

const LEVELS: Record<Severity, string> = { block: "blocking problem", error: "error", warn: "warning" };

/** Every rule puts a command at the end of its hint, after these words. */
const BEFORE_COMMAND = /(?<=\b(?:[Rr]un|back):) /;

function finding(each: Finding, index: number, group: readonly Finding[]): Markup {
  const { message, excerpt, hint, fixable } = each;
  const quoted =
    excerpt &&
    html`<pre>${excerpt.text.slice(0, excerpt.start)}<mark>${excerpt.text.slice(excerpt.start, excerpt.end)}</mark>${excerpt.text.slice(excerpt.end)}</pre>`;
  const [advice, ...line] = hint.split(BEFORE_COMMAND);
  const next =
    hint !== group[index - 1]?.hint &&
    html`<p class="faint">${advice}</p>${line.length > 0 && command(line.join(" "))}`;
  return html`<div class="finding"><p>${message} <code class="faint">${locationOf(each)}</code>${fixable && tag("good", "can be repaired")}</p>${quoted}${next}</div>`;
}

/** By rule. Those of the worst level start open. */
export function findings({ findings: all, counts, rules, commands }: Report): Markup | undefined {
  if (all.length === 0) return undefined;
  const sections = counts.map(({ level, rule, count: total }, index) => {
    const group = all.filter((each) => each.level === level && each.rule === rule);
    const items = group.slice(0, MAX_PER_RULE).map(finding);
    const places = listed(unique(group.map(({ path }) => path)), 2);
    const repair =
      group.some(({ fixable }) => fixable) && html`<p class="faint">To make the repairs:</p>${command(commands.fix)}`;
    const unlisted =
      total > items.length &&
      html`<p class="faint">${digits(total - items.length)} more are counted, and not listed.</p>`;
    const isOpen = level === all[0]?.level && index < MAX_OPEN_RULES;
    return html`<details class="rule" ${isOpen && "open"}><summary><code><b>${rule}</b></code>${tag(level, count(total, LEVELS[level]))} <span class="faint">in ${places}</span></summary>${firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} more`)}${unlisted}${repair}<p class="faint">The rule that ${total > 1 ? "these break" : "this breaks"}: “${rules[rule]?.summary}”</p></details>`;
  });
  return html`<h3 id="findings">Findings</h3>${sections}`;
}
