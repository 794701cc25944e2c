import type { Finding, Severity } from "../../engine/finding.js";
import type { Masked } from "../../engine/mask.js";
import { unique } from "../../util/collections.js";
import { clockOf, dayOf } from "../../util/moment.js";
import { count, digits, listed, shortId } from "../../util/text.js";
import { locationOf } from "../text.js";
import type { Concern, Report } from "../view.js";
import * as words from "../wording.js";
import { beliefs } from "./beliefs.js";
import { budgetSection, promptText } from "./budget.js";
import { changes } from "./changes.js";
import { chart } from "./chart.js";
import { command, firstOf, html, type Markup, tag } from "./markup.js";
import { notes } from "./notes.js";
import { STYLE } from "./style.js";

/** Every report that we have ever written starts so, which is how we know a file for one. */
const OPENING = html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Memory report: `;

/** Git may have changed the line ends of one that was committed. */
export const isReport = (text: string): boolean =>
  text.slice(0, 1000).replaceAll("\r\n", "\n").startsWith(OPENING.source);

const MARKS = { error: "✕", warn: "!", good: "✓" };

function verdict(report: Report): Markup {
  const { verdict, unchecked } = report;
  const { words: said, tone } = words.VERDICTS[verdict];
  const serious = report.concerns.filter((each) => each.level === "error" && each !== words.worstOf(report));
  const alsoSerious =
    serious.length > 0 &&
    html`<p>Also serious:</p><ul class="serious">${serious.map(({ problem }) => html`<li>${problem}</li>`)}</ul>`;
  const limits = unchecked.length > 0 && html`<p class="faint">Not checked: ${unchecked.join("; ")}.</p>`;
  return html`<p class="verdict"><span class="mark" aria-hidden="true">${MARKS[tone]}</span><span><b>${said}</b>${words.reasonOf(report)}</span></p>${alsoSerious}${limits}`;
}

const step = ({ advice, command: line, edit, other }: Concern): Markup =>
  html`<p>${advice}</p>${line && command(line)}${edit && html`<p><code>${edit.file}</code>, line ${edit.line}</p>`}${other && html`<div><p>${other.purpose}:</p>${command(other.command)}</div>`}`;

function steps(report: Report): Markup {
  const [first, ...others] = report.concerns;
  if (!first) return html`<p>There is nothing to do.</p>`;
  const later = others.map(
    (each) =>
      html`<details class="step"><summary><span class="dot ${each.level}"></span>${each.problem}</summary>${step(each)}</details>`,
  );
  return html`${step({ ...first, advice: words.firstAdvice(report) as Masked })}${later.length > 0 && html`<h3>After that</h3>${later}`}`;
}

function facts(report: Report): Markup {
  const git = words.gitLine(report);
  const fact = (label: string, tone: string, text: string): Markup =>
    html`<div><dt>${label}</dt><dd><span class="dot ${tone}"></span>${text}</dd></div>`;
  return html`<h3>Where things stand</h3><dl class="facts">${[
    fact("Findings", report.findings[0]?.level ?? "good", words.findingsLine(report)),
    fact("Git", git.tone, git.text),
    report.safeguards.map(({ name, state, text }) => fact(name, words.SAFEGUARD_TONES[state], text)),
  ]}</dl>`;
}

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
function findings({ findings: all, counts, rules, commands }: Report): Markup | undefined {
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

function header(report: Report): Markup {
  const { name, dir, time, git, goneProject } = report;
  const parts = [
    words.layoutLine(report),
    count(report.notes.total, "note"),
    git?.commit && html`commit <code>${shortId(git.commit)}</code>`,
    html`<time>${dayOf(time)} ${clockOf(time)}</time>`,
  ].filter(Boolean);
  return html`<header><p class="kicker">Memory report</p><h1>${name}</h1>
<p class="faint">${parts.map((part, index) => html`${index > 0 && " · "}${part}`)}</p><p class="faint"><code>${dir}</code></p>
${goneProject && html`<p class="warn">Its project's folder is gone: <code>${goneProject}</code></p>`}</header>`;
}

function modelView(report: Report): Markup {
  const { core, growth, uncommittedCore } = report;
  const pending =
    uncommittedCore && html`<p class="warn">${words.sentence(words.uncommittedCoreLine(uncommittedCore))}</p>`;
  const prompt = core ? html`${pending}${budgetSection(core)}` : html`<p>${words.sentence(words.UNKNOWN_PROMPT)}</p>`;
  return html`${prompt}${growth && chart(growth)}${notes(report)}${promptText(report.prompt)}`;
}

/** One page with no script, which loads nothing. */
export function reportHtml(report: Report): string {
  const { tone } = words.VERDICTS[report.verdict];
  const parts: [id: string, question: string, answer: Markup][] = [
    ["health", "Is it healthy?", verdict(report)],
    ["first", "What do I do first?", html`${steps(report)}${facts(report)}${findings(report)}`],
    ["changes", "What did my agent change?", changes(report)],
    ["model", "What does the model see?", modelView(report)],
    ["facts", "What does it believe?", beliefs(report)],
  ];
  return html`${OPENING}${report.name}</title><style>${STYLE}</style>
<body class="is-${tone}">${header(report)}
<nav aria-label="Sections">${parts.map(([id, question]) => html`<a href="#${id}">${question}</a>`)}</nav>
<main>${parts.map(([id, question, answer]) => html`<section id="${id}" tabindex="-1"><h2>${question}</h2>${answer}</section>\n`)}</main>
<footer class="faint">Made by memfs-doctor. Secrets that it recognised are masked.</footer></body></html>
`.source;
}
