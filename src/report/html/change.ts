import { clip, count, digits, listed } from "../../util/text.js";
import type { LogEntry, LogFile } from "../log.js";
import { authorOf, clockOf, dayOf, isLoss, lossMark, tellingFirst, touchesCore, wordTotals } from "../wording.js";
import { command, firstOf, html, type Markup, tag } from "./markup.js";

/** Of the files that are not in every prompt. */
export const MAX_FILES = 20;

const FIRST_FILES = 3;
const FIRST_LINES = 6;
const MAX_LINES = 200;
const MAX_LINE = 2000;
const MAX_PREVIEW = 200;

export function wordCounts(files: readonly LogFile[]): Markup {
  const { added, lost } = wordTotals(files);
  return html`<span class="words"><span class="${added ? "good" : "faint"}">+${digits(added)}</span> <span class="${lost ? "error" : "faint"}">−${digits(lost)}</span> <span class="faint">words</span></span>`;
}

const linesWith = (sign: "+" | "-", { patch = [] }: LogFile): string[] =>
  patch.filter((line) => line.startsWith(sign) && line.slice(1).trim() !== "").map((line) => line.slice(1));

function lines(element: "ins" | "del", all: readonly string[], isWhole: boolean): Markup {
  const kept = isWhole ? all : all.slice(0, MAX_LINES).map((line) => clip(line, MAX_LINE));
  const rows = kept.map((line) => html`<${element}>${line}</${element}>`);
  const rest = all.length - kept.length;
  return html`${firstOf(rows, FIRST_LINES, (more) => count(more, "more line"))}${rest > 0 && html`<p class="faint">and ${count(rest, "line")} that log --patch shows</p>`}`;
}

/** The lines that went, and those that came. None that is added to every prompt is left out: an instruction could hide there. */
function patch(file: LogFile): Markup | false {
  const [removed, added] = [linesWith("-", file), linesWith("+", file)];
  const body = html`${lines("del", removed, false)}${lines("ins", added, file.inPrompt)}`;
  return removed.length + added.length > 0 && html`<div class="patch">${body}</div>`;
}

function fileIn(entry: LogEntry, file: LogFile): Markup {
  const { path, from, status } = file;
  const isAllSaid = entry.files.length === 1 && status === "changed";
  const heading = html`<p><code>${path}</code> <span class="faint">${status}${from && html` from <code>${from}</code>`}</span> ${wordCounts([file])}${file.inPrompt && entry.files.length > 1 && tag("core", "in every prompt")}</p>`;
  return html`<div>${!isAllSaid && heading}${patch(file)}</div>`;
}

/** One change. While it is closed, it still shows the first line that it added to every prompt. */
export function change(entry: LogEntry, subject: string | undefined, isOpen: boolean): Markup {
  const { id, time, restore, stillLost } = entry;
  const files = tellingFirst(entry);
  const loss = lossMark(entry);
  const marks = [
    loss && tag(isLoss(entry) ? "error" : "faint", loss),
    touchesCore(entry) && tag("core", "in every prompt"),
  ];
  const paths = listed(
    files.map(({ path }) => path),
    2,
  );
  const about = [authorOf(entry), `${dayOf(time)} ${clockOf(time)}`, id, subject].filter(Boolean).join(" · ");
  const [first] = isOpen ? [] : files.flatMap((file) => (file.inPrompt ? linesWith("+", file) : []));
  const preview = first && html`<code class="preview good">+ ${clip(first, MAX_PREVIEW)}</code>`;
  const shown = files.filter(({ inPrompt }, index) => inPrompt || index < MAX_FILES).map((file) => fileIn(entry, file));
  const rest = files.length - shown.length;
  return html`<details class="change" ${isOpen && "open"}><summary><span><code>${paths}</code>${marks}</span>${wordCounts(files)}<span class="about faint">${about}</span>${preview}</summary>
${firstOf(shown, FIRST_FILES, (more) => count(more, "more file"))}${rest > 0 && html`<p class="faint">and ${count(rest, "file")} that log --patch shows</p>`}
${restore && stillLost && html`<p>To put the text back:</p>${command(restore)}`}</details>`;
}
