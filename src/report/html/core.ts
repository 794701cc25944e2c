import type { CorePoint } from "../../api/core-history.js";
import { mask } from "../../engine/mask.js";
import { type Core, percentOf, toneOf } from "../../memory/core.js";
import { count, digits } from "../../util/text.js";
import { html, type Markup } from "./markup.js";

const MAX_FILES = 8;

const bar = (share: number, tone: string): Markup =>
  html`<div class="bar ${tone}"><div style="width:${Math.min(100, 100 * share).toFixed(1)}%"></div></div>`;

export function budget({ files, gauges, characters, tokens }: Core): Markup {
  if (files.length === 0) return html`<p class="faint">Nothing here is in every prompt.</p>`;
  const rows = files
    .slice(0, MAX_FILES)
    .map(
      (file) =>
        html`<tr><td><code>${mask(file.path, undefined)}</code><td>${digits(file.characters)}<td>${bar(file.characters / (characters || 1), "core")}`,
    );
  return html`${gauges.map(
    (gauge) =>
      html`<p><b class="${toneOf(gauge)}">${percentOf(gauge)}%</b> of the cap: ${digits(gauge.used)} of ${digits(gauge.cap)} ${gauge.unit}</p>${bar(gauge.used / gauge.cap, toneOf(gauge))}`,
  )}<table>${rows}</table><p class="faint">${count(files.length, "file")}, ${count(characters, "character")}, about ${count(tokens, "token")} in every prompt.</p>`;
}

const PLOT = { left: 56, right: 530, top: 14, bottom: 170 };

export function chart(points: readonly CorePoint[], { gauges }: Core): Markup {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return html`<p class="faint">No commit has changed core memory.</p>`;
  const cap = gauges.find(({ unit }) => unit === "characters")?.cap;
  const peak = Math.max(1, ...points.map(({ characters }) => characters));
  // A cap far above the data would flatten the line.
  const ceiling = cap && cap < 4 * peak ? Math.max(cap, peak) : peak;
  const { left, right, top, bottom } = PLOT;
  const x = (index: number): number =>
    Math.round(points.length > 1 ? left + ((right - left) * index) / (points.length - 1) : right);
  const y = (characters: number): number => Math.round(bottom - ((bottom - top) * characters) / ceiling);
  const level = (value: number, colour: string): Markup =>
    html`<path d="M${left} ${y(value)}H${right}" stroke="var(--${colour})" stroke-dasharray="4 3"/><text x="${left - 6}" y="${y(value) + 4}" text-anchor="end">${digits(value)}</text>`;
  const line = points.map(({ characters }, index) => `${x(index)},${y(characters)}`).join(" ");
  const dots = points.map(
    ({ commit, day, characters }, index) =>
      html`<circle cx="${x(index)}" cy="${y(characters)}" r="${points.length > 60 ? 1.5 : 3}" fill="var(--accent)"><title>${day} ${commit.slice(0, 7)}: ${digits(characters)}</title></circle>`,
  );
  const showsCap = cap !== undefined && cap <= ceiling;
  return html`<svg viewBox="0 0 540 194" role="img" aria-label="Characters of core memory, commit by commit">${level(0, "line")}${showsCap ? level(cap, "error") : level(peak, "line")}<polyline points="${line}" fill="none" stroke="var(--accent)" stroke-width="2"/>${dots}<text x="${left}" y="190">${first.day}</text><text x="${right}" y="190" text-anchor="end">${last.day}</text></svg>
<p class="faint">Characters after each commit that changed it: from ${digits(first.characters)} to ${digits(last.characters)}.${showsCap && " The red line is the cap."}</p>`;
}
