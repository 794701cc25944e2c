import { diff } from "../../util/lazy.js";
import { dayOf } from "../../util/moment.js";
import { printable } from "../../util/text.js";

/** Text that is already markup. Everything else is escaped on its way into a page. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === undefined
    ? ""
    : printable(String(part)).replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);
}

export const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((string, index) => string + render(parts[index])).join(""));

/** The first few items, and the others behind a line that opens. They are all printed. */
export function firstOf(items: readonly Markup[], shown: number, label: (rest: number) => string): Markup {
  // A line that hides a single item saves no room.
  if (items.length <= shown + 1) return html`${items}`;
  const rest = items.slice(shown);
  return html`${items.slice(0, shown)}<details class="more"><summary>${label(rest.length)}</summary>${rest}</details>`;
}

export const tag = (tone: string, text: string): Markup => html` <span class="tag ${tone}">${text}</span>`;

/** A command, which one click selects whole. */
export const command = (line: string): Markup => html`<pre class="command"><code>${line}</code></pre>`;

/** A line end would otherwise be shown as a control character. */
export const lineByLine = (text: string): Markup =>
  html`${text.split("\n").map((line, index) => (index ? html`\n${line}` : line))}`;

/** Texts that differ in more words are not worth comparing. */
const MAX_CHANGED_WORDS = 300;

/** Two wordings of a fact, each with the words marked that the other lacks. */
export function changedWords(before: string, after: string): [Markup, Markup] {
  const runs = diff().diffWordsWithSpace(before, after, { maxEditLength: MAX_CHANGED_WORDS });
  if (!runs) return [lineByLine(before), lineByLine(after)];
  const joined = ({ source }: Markup): Markup => new Markup(source.replace(/<\/mark>( *)<mark>/g, "$1"));
  const side = (without: "added" | "removed"): Markup =>
    html`${runs.map((run) => !run[without] && (run.added || run.removed ? html`<mark>${lineByLine(run.value)}</mark>` : lineByLine(run.value)))}`;
  return [joined(side("added")), joined(side("removed"))];
}

const MONTHS = "January February March April May June July August September October November December".split(" ");

export const monthOf = (date: Date): string => MONTHS[date.getMonth()] as string;

export function longDay(time: number | string): Markup {
  const date = new Date(time);
  return html`<time datetime="${dayOf(time)}">${date.getDate()} ${monthOf(date)} ${date.getFullYear()}</time>`;
}
