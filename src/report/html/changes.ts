import { groupBy, sum, unique } from "../../util/collections.js";
import { clip, count, digits, listed } from "../../util/text.js";
import type { LogEntry } from "../log.js";
import type { Report } from "../view.js";
import { authorOf, clockOf, dayOf, hasLoss, touchesCore } from "../wording.js";
import { longDay } from "./dates.js";
import { command, firstOf, html, type Markup, tag } from "./markup.js";

const FIRST_SHOWN = 6;
const MAX_OPEN = 3;
const FIRST_FILES = 3;
const MAX_FILES = 50;
const FIRST_LINES = 10;
const MAX_LINES = 200;
const MAX_LINE = 2000;

type ChangedFile = LogEntry["files"][number];

function wordCounts(files: readonly ChangedFile[]): Markup {
  const [added, lost] = [sum(files.map((file) => file.wordsAdded)), sum(files.map((file) => file.wordsLost))];
  return html`<span class="words"><span class="${added ? "good" : "faint"}">+${digits(added)}</span> <span class="${lost ? "error" : "faint"}">−${digits(lost)}</span> <span class="faint">words</span></span>`;
}

/** The lines that came and went. What is added to every prompt is never left out: an instruction could hide there. */
function patch({ patch: all = [], inPrompt, status }: ChangedFile): Markup {
  const lines = all.filter((line) => /^[+-]\s*\S/.test(line));
  const isKept = (line: string, index: number): boolean => index < MAX_LINES || (inPrompt && line.startsWith("+"));
  const kept = lines.filter(isKept);
  const rows = kept.map((line) =>
    line.startsWith("+")
      ? html`<ins>${inPrompt ? line.slice(1) : clip(line.slice(1), MAX_LINE)}</ins>`
      : html`<del>${clip(line.slice(1), MAX_LINE)}</del>`,
  );
  const rest = lines.length - kept.length;
  const note = rest > 0 && html`<p class="faint">and ${count(rest, "more line")}</p>`;
  const shown = firstOf(rows, status === "added" ? FIRST_LINES / 2 : FIRST_LINES, (more) => count(more, "more line"));
  return html`${rows.length > 0 && html`<div class="patch">${shown}${note}</div>`}`;
}

function file(each: ChangedFile): Markup {
  const { path, from, status } = each;
  return html`<div class="file"><p><code>${path}</code> <span class="faint">${status}${from && html` from <code>${from}</code>`}</span> ${wordCounts([each])}</p>${patch(each)}</div>`;
}

function change(entry: LogEntry, { subjects }: Report, isOpen: boolean): Markup {
  const { id, time, source, restore, stillLost } = entry;
  const files = entry.files.toSorted((a, b) => +!!b.loss - +!!a.loss || +b.inPrompt - +a.inPrompt);
  const paths = files.map(({ path }) => path);
  const marks = [
    hasLoss(entry) && (stillLost ? tag("error", "text lost") : tag("faint", "text lost, now back")),
    touchesCore(entry) && tag("core", "in every prompt"),
  ];
  const about = [authorOf(entry), `${dayOf(time)} ${clockOf(time)}`, subjects[id]].filter(Boolean).join(" · ");
  const detailed = files.filter(({ inPrompt }, index) => inPrompt || index < MAX_FILES);
  const rest = files.length - detailed.length;
  return html`<details class="change" ${isOpen && "open"}><summary><span class="what"><code>${listed(paths, 2)}</code>${marks}</span>${wordCounts(files)}<span class="about faint">${about}</span></summary>
${firstOf(detailed.map(file), FIRST_FILES, (more) => count(more, "more file"))}${rest > 0 && html`<p class="faint">and ${count(rest, "more file")}</p>`}
${restore && stillLost ? html`<p>To put the text back:</p>${command(restore)}` : html`<p class="faint">${source} <code>${id}</code></p>`}</details>`;
}

function group(title: string, why: string, entries: readonly LogEntry[], report: Report): Markup | false {
  const items = entries.map((entry, index) => change(entry, report, index < MAX_OPEN));
  const list = firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} earlier`);
  return (
    items.length > 0 &&
    html`<h3>${title} <span class="faint">${digits(items.length)}</span></h3><p class="faint">${why}</p>${list}`
  );
}

function byDay(entries: readonly LogEntry[], report: Report, isAlone: boolean): Markup | false {
  const days = Array.from(groupBy(entries, ({ time }) => dayOf(time)).values(), (own, day) => {
    const files = own.flatMap((entry) => entry.files);
    const notes = unique(files.map(({ path }) => path)).length;
    const items = own.map((entry, index) => change(entry, report, isAlone && day === 0 && index < MAX_OPEN));
    return html`<details class="day" ${day === 0 && "open"}><summary><span class="what"><b>${longDay((own[0] as LogEntry).time)}</b> <span class="faint">${count(own.length, "change")} to ${count(notes, "note")}</span></span>${wordCounts(files)}</summary>${firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} earlier`)}</details>`;
  });
  const list = firstOf(days, FIRST_SHOWN + 1, (rest) => count(rest, "earlier day"));
  return (
    days.length > 0 &&
    html`<h3>${isAlone ? "Changes" : "Other changes"} <span class="faint">${digits(entries.length)}</span></h3>${list}`
  );
}

function overview({ changes: all, since, moreChanges }: Report): Markup {
  const period = since ? (/^\d+[a-z]$/.test(since) ? ` in the last ${since}` : ` since ${since}`) : "";
  if (all.length === 0)
    return html`<p>${since ? `Nothing changed${period}.` : "No change is recorded: there is no commit and no journal."}</p>`;
  const files = all.flatMap((entry) => entry.files);
  const authors = listed(unique(all.map(authorOf)), 4);
  const amount = `${moreChanges ? "The latest " : ""}${count(all.length, "change")}${period}`;
  return html`<p>${amount}, to ${count(unique(files.map(({ path }) => path)).length, "note")}, by ${authors}: ${wordCounts(files)}.</p>`;
}

/** Each change stands once, under the first heading that fits it. */
export function changes(report: Report): Markup {
  const kinds = groupBy(report.changes, (entry) => (entry.stillLost ? "lost" : touchesCore(entry) ? "core" : "other"));
  return html`${[
    overview(report),
    group(
      "Lost text",
      "These changes took most of a note's text, and it is still missing.",
      kinds.get("lost") ?? [],
      report,
    ),
    group(
      "Changes to core memory",
      "The model reads this text in every prompt, so a planted instruction would sit here.",
      kinds.get("core") ?? [],
      report,
    ),
    byDay(kinds.get("other") ?? [], report, kinds.size === 1),
  ]}`;
}
