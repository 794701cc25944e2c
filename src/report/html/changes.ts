import { groupBy, unique } from "../../util/collections.js";
import { count, digits, listed } from "../../util/text.js";
import type { LogEntry } from "../log.js";
import type { Report } from "../view.js";
import { authorOf, dayOf, isLoss, touchesCore } from "../wording.js";
import { change, wordCounts } from "./change.js";
import { longDay } from "./dates.js";
import { firstOf, html, type Markup } from "./markup.js";

const FIRST_SHOWN = 6;
const FIRST_DAYS = 8;
const MAX_OPEN = 2;

const UNITS: Record<string, string> = { m: "minute", h: "hour", d: "day", w: "week" };

const HEADINGS = {
  lost: ["Lost text", "Each of these took most of a note's text, and that text is still missing."],
  core: [
    "Changes to core memory",
    "The model reads this text in every prompt, so a planted instruction would sit here.",
  ],
} as const;

const notesIn = (entries: readonly LogEntry[]): string =>
  count(unique(entries.flatMap(({ files }) => files.map(({ path }) => path))).length, "note");

const wordsIn = (entries: readonly LogEntry[]): Markup => wordCounts(entries.flatMap(({ files }) => files));

const heading = (title: string, { length }: readonly LogEntry[]): Markup =>
  html`<h3>${title} <span class="faint">${digits(length)}</span></h3>`;

function list(entries: readonly LogEntry[], { subjects }: Report, open: number): Markup {
  const items = entries.map((entry, index) => change(entry, subjects[entry.id], index < open));
  return firstOf(items, FIRST_SHOWN, (rest) => `${digits(rest)} earlier`);
}

function byDay(entries: readonly LogEntry[], report: Report, open: number): Markup {
  const days = Array.from(
    groupBy(entries, ({ time }) => dayOf(time)).values(),
    (own, index) =>
      html`<details class="day" ${index === 0 && "open"}><summary><b>${longDay((own[0] as LogEntry).time)}</b>${wordsIn(own)}<span class="about faint">${count(own.length, "change")} to ${notesIn(own)}</span></summary>${list(own, report, index === 0 ? open : 0)}</details>`,
  );
  return firstOf(days, FIRST_DAYS, (rest) => count(rest, "earlier day"));
}

function periodOf(since: string | undefined): string {
  if (since === undefined) return "";
  const [, amount, unit = ""] = /^(\d+)([mhdw])$/.exec(since) ?? [];
  return amount ? ` in the last ${count(Number(amount), UNITS[unit] as string)}` : ` since ${since}`;
}

function overview({ changes: all, since, moreChanges }: Report): Markup {
  if (all.length === 0) return html`<p>No change is recorded${periodOf(since)}.</p>`;
  const amount = `${moreChanges ? "The latest " : ""}${count(all.length, "change")}${periodOf(since)}`;
  return html`<p>${amount}, to ${notesIn(all)}, by ${listed(unique(all.map(authorOf)), 4)}: ${wordsIn(all)}.</p>`;
}

/** Each change stands once, under the first heading that fits it. */
export function changes(report: Report): Markup {
  const kinds = groupBy(report.changes, (entry) => (isLoss(entry) ? "lost" : touchesCore(entry) ? "core" : "other"));
  const notable = (["lost", "core"] as const).map((kind) => {
    const [own, [title, why]] = [kinds.get(kind), HEADINGS[kind]];
    return own && html`${heading(title, own)}<p class="faint">${why}</p>${list(own, report, MAX_OPEN)}`;
  });
  const [others, areAll] = [kinds.get("other"), kinds.size === 1];
  const title = others && heading(areAll ? "Changes outside core memory" : "Other changes", others);
  return html`${overview(report)}${notable}${title}${others && byDay(others, report, areAll ? MAX_OPEN : 0)}`;
}
