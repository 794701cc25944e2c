import { clockOf, DAY, dayOf } from "../../util/moment.js";
import { digits } from "../../util/text.js";
import type { Growth, SizeAt } from "../view.js";
import { html, longDay, type Markup, monthOf } from "./markup.js";

const MAX_TICKS = 5;
const MAX_DOTS = 60;

/** The starts of months or, for a short history, of days: few enough to fit a phone. */
function ticks(from: number, to: number): [time: number, label: string][] {
  const inMonths = to - from > 75 * DAY;
  const first = new Date(from);
  const all: [number, string][] = [];
  for (let step = 1; ; step++) {
    const date = inMonths
      ? new Date(first.getFullYear(), first.getMonth() + step)
      : new Date(first.getFullYear(), first.getMonth(), first.getDate() + step);
    if (date.getTime() > to) break;
    const month = monthOf(date).slice(0, 3);
    all.push([date.getTime(), inMonths ? `${month} ${date.getFullYear()}` : `${date.getDate()} ${month}`]);
  }
  return all.filter((_, index) => index % Math.ceil(all.length / MAX_TICKS) === 0);
}

function story({ points, spurt, fall, unit }: Growth): Markup {
  const [first, last] = [points[0], points.at(-1)] as [SizeAt, SizeAt];
  const most = (verb: string, days: Growth["spurt"]): Markup | undefined => {
    if (!days) return undefined;
    const when =
      dayOf(days.from) === dayOf(days.to)
        ? html`on ${longDay(days.to)}`
        : html`from ${longDay(days.from)} to ${longDay(days.to)}`;
    return html` It ${verb} most ${when}, by ${digits(days.by)} ${unit}.`;
  };
  const inCharacters =
    unit === "lines" && ` In characters, it went from ${digits(first.characters)} to ${digits(last.characters)}.`;
  return html`It had ${digits(first.used)} ${unit} on ${longDay(first.time)}, and ${digits(last.used)} on ${longDay(last.time)}.${most("grew", spurt)}${most("shrank", fall)}${inCharacters}`;
}

/** Sizes on a time axis. A size holds until the next change, so the line has steps. */
export function chart(growth: Growth): Markup | false {
  const { points, unit, spurt } = growth;
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return false;
  const title = html`<h3>Core memory over time <span class="faint">in ${unit}</span></h3>`;
  if (points.every(({ characters }) => characters === first.characters)) {
    const why = first === last ? "Only one version is recorded" : "Every recorded version has the same size";
    return html`${title}<p>${why}, so there is nothing to chart yet: ${digits(last.used)} ${unit}, since ${longDay(first.time)}.</p>`;
  }
  const peak = Math.max(1, ...points.map(({ used }) => used));
  // A cap far above the data would flatten the line.
  const showsCap = last.cap !== undefined && last.cap < 4 * peak;
  const ceiling = showsCap ? Math.max(peak, ...points.map(({ cap }) => Math.min(cap ?? 0, 4 * peak))) : peak;
  const round = (share: number): number => Math.round(10_000 * share) / 100;
  const x = (time: number): number =>
    last.time > first.time ? round((time - first.time) / (last.time - first.time)) : 100;
  const y = (size: number): number => round(1 - Math.min(1, size / ceiling));
  const steps = (sizes: readonly SizeAt[], size: (point: SizeAt) => number): string =>
    sizes.map((point, index) => `${index ? `H${x(point.time)}V` : `M${x(point.time)} `}${y(size(point))}`).join("");

  const line = steps(points, ({ used }) => used);
  const capped = points.filter(({ cap }) => cap !== undefined);
  const capLine = showsCap && html`<path class="limit" d="${steps(capped, ({ cap }) => cap ?? 0)}"/>`;
  const band =
    spurt &&
    html`<rect class="spurt" x="${x(spurt.from) - 0.5}" width="${x(spurt.to) - x(spurt.from) + 1}" height="100"/>`;
  const dots = (points.length > MAX_DOTS ? [last] : points).map(
    ({ time, used }) =>
      html`<circle cx="${x(time)}%" cy="${y(used)}%" r="3"><title>${dayOf(time)} ${clockOf(time)}: ${digits(used)} ${unit}</title></circle>`,
  );
  const marks = ticks(first.time, last.time).filter(([time]) => x(time) > 4 && x(time) < 94);
  const labels =
    marks.length > 0
      ? marks.map(([time, label]) => html`<text x="${x(time)}%" y="100%" dy="18" text-anchor="middle">${label}</text>`)
      : html`<text y="100%" dy="18">${dayOf(first.time)} ${clockOf(first.time)}</text><text x="100%" y="100%" dy="18" text-anchor="end">${dayOf(last.time)} ${clockOf(last.time)}</text>`;
  const top = showsCap ? (last.cap as number) : peak;
  return html`<figure>${title}
<svg class="chart" role="img" aria-labelledby="story"><svg viewBox="0 0 100 100" preserveAspectRatio="none">${band}<path class="grid" d="M0 100H100${marks.map(([time]) => `M${x(time)} 0V100`)}"/><path class="area" d="${line}V100H${x(first.time)}Z"/>${capLine}<path class="size" d="${line}"/></svg>${dots}${labels}
<text y="${y(top)}%" dy="-6">${showsCap ? "cap: " : "peak: "}${digits(top)} ${unit}${!showsCap && last.cap !== undefined && ` (the cap is ${digits(last.cap)})`}</text></svg>
<figcaption id="story">${story(growth)}</figcaption></figure>`;
}
