import { dayOf } from "../../util/moment.js";
import { count } from "../../util/text.js";
import type { DatedFact, NoteFacts, Report } from "../view.js";
import { changedWords, command, html, lineByLine, longDay, type Markup } from "./markup.js";

/** About the height of a line, in pixels, and how many characters it holds. */
const [LINE_HEIGHT, LINE_LENGTH] = [25, 110];

function fact({ text, since, replaced }: DatedFact): Markup {
  const earlier = replaced.map(
    ({ text: old, until }, index) =>
      html`<p class="was"><span class="when">until ${dayOf(until)}</span><b>Replaced:</b> ${changedWords(old, replaced[index - 1]?.text ?? text)[0]}</p>`,
  );
  return html`<p><span class="when">${since === undefined ? "older" : dayOf(since)}</span>${lineByLine(text)}</p>${earlier}`;
}

/** A browser lays out only the notes in view, and still finds text in the others. Until then it needs a guess at their height. */
function note({ path, parts }: NoteFacts): Markup {
  const lines = parts.reduce(
    (all, part) => all + ("heading" in part ? 1 : Math.ceil(part.text.length / LINE_LENGTH)),
    2,
  );
  const rows = parts.map((part) =>
    "heading" in part ? html`<h4>${part.heading.replace(/^\s*#+ */, "")}</h4>` : fact(part),
  );
  return html`<article style="contain-intrinsic-height:auto ${lines * LINE_HEIGHT}px"><h3><code>${path}</code></h3>${rows}</article>\n`;
}

/** Nothing here is folded away, so that the find of any browser works. */
export function beliefs({ beliefs: notes, notes: { total }, historyStart, commands }: Report): Markup {
  const start =
    historyStart === undefined
      ? "No history tells how old they are."
      : html`“Older” means that it was there by ${longDay(historyStart)}, where the history that was read begins.`;
  const rest = total - notes.length;
  const leftOut =
    rest > 0 &&
    html`<p>The page has no room for ${count(rest, "more note")}, which changed least recently. To search all of them for a word:</p>${command(commands.find)}`;
  const hasOlder = notes.some(({ parts }) => parts.some((part) => "text" in part && part.since === undefined));
  return html`<p>Today's facts, each with the day on which it got this wording. Use your browser's find. ${hasOlder && start}</p>${leftOut}${notes.filter(({ parts }) => parts.length > 0).map(note)}`;
}
