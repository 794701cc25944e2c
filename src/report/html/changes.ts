import { oneLine } from "../../facts/parts.js";
import { groupBy, oncePer, unique } from "../../util/collections.js";
import { clockOf, dayOf } from "../../util/moment.js";
import { clip, count, digits, listed } from "../../util/text.js";
import type { LogEntry, LogFile } from "../log.js";
import type { DatedFact, Report } from "../view.js";
import { factTotals, isLoss, lossMark, tellingFirst, touchesCore } from "../wording.js";
import { changedWords, command, firstOf, html, longDay, type Markup, tag } from "./markup.js";

/** No more of a history is read. */
export const MOST_CHANGES = 2000;

const NEWEST = 3;
const FIRST_SHOWN = 6;
const FIRST_DAYS = 8;
const MAX_OPEN = 2;

const UNITS: Record<string, string> = { m: "minute", h: "hour", d: "day", w: "week" };

const HEADINGS = {
  lost: ["Lost text", "Each of these looks like an accident, and its text is still missing."],
  core: [
    "Earlier changes to core memory",
    "The model reads this text in every prompt, so a planted instruction would sit here.",
  ],
} as const;

/** Of the files that are not in every prompt. */
export const MAX_FILES = 20;

const FIRST_FILES = 3;
const FIRST_LINES = 6;
const MAX_LINES = 200;
const MAX_LINE = 2000;
const MAX_PREVIEW = 200;

const totals = (files: readonly LogFile[]): Markup => html`<span class="totals">${factTotals(files)}</span>`;

/** A blank line, or the time that Claude Code writes into a note whenever it is saved. */
const NO_NEWS = /^\s*(?:modified: [\d:.TZ"'-]+\s*)?$/;

const linesWith = (sign: "+" | "-", { patch = [] }: LogFile): string[] =>
  patch.filter((line) => line.startsWith(sign) && !NO_NEWS.test(line.slice(1))).map((line) => line.slice(1));

function lines(
  element: "ins" | "del",
  all: readonly string[],
  isWhole: boolean,
  outdated?: ReadonlySet<string>,
): Markup {
  const kept = isWhole ? all : all.slice(0, MAX_LINES).map((line) => clip(line, MAX_LINE));
  const rows = kept.map((line) => html`<${element}>${line}${outdated?.has(line.trim()) && LATER}</${element}>`);
  const rest = all.length - kept.length;
  return html`${firstOf(rows, FIRST_LINES, (more) => count(more, "more line"))}${rest > 0 && html`<p class="faint">and ${count(rest, "line")} that the page has no room for</p>`}`;
}

/** Says whether a later change replaced a fact of a note. */
type Replaced = (path: string, text: string) => boolean;

const LATER = tag("faint", "later replaced");

/** The edited facts, the lines that went, and those that came. None that is added to every prompt is left out: an instruction could hide there. */
function patch(file: LogFile, isReplaced: Replaced): Markup | false {
  const { path, inPrompt, facts } = file;
  const edited = file.patch ? facts.filter(({ status, was }) => status === "edited" && was).slice(0, MAX_LINES) : [];
  const pairs = edited.map(({ text, was = "" }) => {
    const [before, after] = changedWords(was, text);
    return html`<del>${before}</del><ins>${after}${isReplaced(path, text) && LATER}</ins>`;
  });
  const linesOf = (texts: (string | undefined)[]): Set<string> =>
    new Set(texts.flatMap((text) => text?.split("\n") ?? []).map((line) => line.trim()));
  const [old, fresh] = [linesOf(edited.map(({ was }) => was)), linesOf(edited.map(({ text }) => text))];
  const outdated = linesOf(facts.map(({ text }) => (isReplaced(path, text) ? text.split("\n").at(-1) : undefined)));
  const removed = linesWith("-", file).filter((line) => !old.has(line.trim()));
  const added = linesWith("+", file).filter((line) => !fresh.has(line.trim()));
  const body = html`${firstOf(pairs, FIRST_LINES, (more) => count(more, "more edited fact"))}${lines("del", removed, false)}${lines("ins", added, inPrompt, outdated)}`;
  return pairs.length + removed.length + added.length > 0 && html`<div class="patch">${body}</div>`;
}

function fileIn(entry: LogEntry, file: LogFile, isReplaced: Replaced): Markup {
  const { path, from, status } = file;
  const isAllSaid = entry.files.length === 1 && status === "changed";
  const heading = html`<p><code>${path}</code> <span class="faint">${status}${from && html` from <code>${from}</code>`}</span> ${totals([file])}${file.inPrompt && entry.files.length > 1 && tag("core", "in every prompt")}</p>`;
  return html`<div>${!isAllSaid && heading}${patch(file, isReplaced)}</div>`;
}

const replacedIn = oncePer(({ beliefs }: Report): Replaced => {
  const keysOf = (texts: (fact: DatedFact) => string[]): Set<string> =>
    new Set(
      beliefs.flatMap(({ path, parts }) =>
        parts.flatMap((part) => ("text" in part ? texts(part) : [])).map((text) => `${path}\0${oneLine(text)}`),
      ),
    );
  const [old, standing] = [keysOf(({ replaced }) => replaced.map(({ text }) => text)), keysOf(({ text }) => [text])];
  return (path, text) => old.has(`${path}\0${oneLine(text)}`) && !standing.has(`${path}\0${oneLine(text)}`);
});

/** One change. While it is closed, it still shows the first line that it added to every prompt. */
function change(entry: LogEntry, report: Report, isOpen: boolean): Markup {
  const { id, time, restore, stillLost } = entry;
  const files = tellingFirst(entry);
  const loss = lossMark(entry, report);
  const marks = [
    loss && tag(isLoss(entry, report) ? "error" : "faint", loss),
    touchesCore(entry) && tag("core", "in every prompt"),
  ];
  const paths = listed(
    files.map(({ path }) => path),
    2,
  );
  const about = [entry.by, `${dayOf(time)} ${clockOf(time)}`, id, report.subjects[id]].filter(Boolean).join(" · ");
  const [first] = isOpen ? [] : files.flatMap((file) => (file.inPrompt ? linesWith("+", file) : []));
  const preview = first && html`<code class="preview good">+ ${clip(first, MAX_PREVIEW)}</code>`;
  const shown = files
    .filter(({ inPrompt }, index) => inPrompt || index < MAX_FILES)
    .map((file) => fileIn(entry, file, replacedIn(report)));
  const rest = files.length - shown.length;
  return html`<details class="change" ${isOpen && "open"}><summary><span><code>${paths}</code>${marks}</span>${totals(files)}<span class="about faint">${about}</span>${preview}</summary>
${firstOf(shown, FIRST_FILES, (more) => count(more, "more file"))}${rest > 0 && html`<p class="faint">and ${count(rest, "file")} that the page has no room for</p>`}
${restore && stillLost && html`<p>To put the text back:</p>${command(restore)}`}</details>`;
}

const notesIn = (entries: readonly LogEntry[]): string =>
  count(unique(entries.flatMap(({ files }) => files.map(({ path }) => path))).length, "note");

const factsIn = (entries: readonly LogEntry[]): Markup => totals(entries.flatMap(({ files }) => files));

const heading = (title: string, { length }: readonly LogEntry[]): Markup =>
  html`<h3>${title} <span class="faint">${digits(length)}</span></h3>`;

function list(entries: readonly LogEntry[], report: Report, open: number): Markup {
  const items = entries.map((entry, index) => change(entry, report, index < open));
  return firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} earlier`);
}

function byDay(entries: readonly LogEntry[], report: Report): Markup {
  const days = Array.from(
    groupBy(entries, ({ time }) => dayOf(time)).values(),
    (own, index) =>
      html`<details class="day" ${index === 0 && "open"}><summary><b>${longDay((own[0] as LogEntry).time)}</b>${factsIn(own)}<span class="about faint">${count(own.length, "change")} to ${notesIn(own)}</span></summary>${list(own, report, 0)}</details>`,
  );
  return firstOf(days, FIRST_DAYS, (rest) => count(rest, "earlier day"));
}

function periodOf(since: string | undefined): string {
  if (since === undefined) return "";
  const [, amount, unit = ""] = /^(\d+)([mhdw])$/.exec(since) ?? [];
  return amount ? ` in the last ${count(Number(amount), UNITS[unit] as string)}` : ` since ${since}`;
}

function overview({ changes: all, since, moreChanges, totalChanges, commands }: Report): Markup {
  const [oldest, total] = [all.at(-1), `${digits(totalChanges)}${totalChanges >= MOST_CHANGES ? " or more" : ""}`];
  const more =
    moreChanges &&
    html`<p class="faint">${since !== undefined && `The whole history has ${total}. `}To see the earlier ones too:</p>${command(commands.report)}`;
  if (!oldest) return html`<p>No change is recorded${periodOf(since)}.</p>${more}`;
  const amount =
    since === undefined && moreChanges
      ? `The latest ${digits(all.length)} of ${total} changes`
      : count(all.length, "change") + periodOf(since);
  return html`<p>${amount}, back to ${longDay(oldest.time)}, to ${notesIn(all)}, by ${listed(unique(all.map(({ by }) => by)), 4)}: ${factsIn(all)}.</p>${more}`;
}

/** The newest come first. Each of the others stands once, under the first heading that fits it. */
export function changes(report: Report): Markup {
  const newest = report.changes.slice(0, NEWEST);
  const kinds = groupBy(report.changes.slice(NEWEST), (entry) =>
    isLoss(entry, report) ? "lost" : touchesCore(entry) ? "core" : "other",
  );
  const notable = (["lost", "core"] as const).map((kind) => {
    const [own, [title, why]] = [kinds.get(kind), HEADINGS[kind]];
    return own && html`${heading(title, own)}<p class="faint">${why}</p>${list(own, report, MAX_OPEN)}`;
  });
  const others = kinds.get("other");
  const first = newest.length > 0 && html`<h3>Newest</h3>${list(newest, report, NEWEST)}`;
  return html`${overview(report)}${first}${notable}${others && html`${heading("Other changes", others)}${byDay(others, report)}`}`;
}
