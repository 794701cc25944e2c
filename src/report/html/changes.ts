import { groupBy, unique } from "../../util/collections.js";
import { dayOf } from "../../util/moment.js";
import { count, digits, listed } from "../../util/text.js";
import type { LogEntry } from "../log.js";
import type { Report } from "../view.js";
import { isLoss, touchesCore } from "../wording.js";
import { change, totals } from "./change.js";
import { command, firstOf, html, longDay, type Markup } from "./markup.js";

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
