import { count, digits } from "../../util/text.js";
import type { LoadedFile } from "../context.js";
import { quotedLines } from "../context.js";
import type { Budget, CapUse } from "../view.js";
import { capLine, capsThatMatter, loadedLine } from "../wording.js";
import { firstOf, html, type Markup } from "./markup.js";

const FIRST_FILES = 7;

const more = (rest: number): string => count(rest, "more file");

const bar = (share: number, tone: string): Markup =>
  html`<span class="bar ${tone}" aria-hidden="true"><span style="width:${Math.min(100, 100 * share).toFixed(1)}%"></span></span>`;

const cap = (each: CapUse): Markup =>
  html`<div class="cap"><p><b class="${each.tone}">${each.percent}%</b> of the cap: ${capLine(each)}</p>${bar(each.used / each.cap, each.tone)}</div>`;

const size = (name: Markup, characters: number, total: number): Markup =>
  html`<p class="size"><span>${name}</span><span>${digits(characters)}</span>${bar(characters / (total || 1), "core")}</p>`;

export function promptText(prompt: readonly LoadedFile[]): Markup | false {
  const files = prompt.map(({ path, text }) => {
    return html`<details class="loaded"><summary><code>${path}</code></summary><pre>${quotedLines(text).map((line) => html`${line}\n`)}</pre></details>`;
  });
  return files.length > 0 && html`<h3>The text in every prompt</h3>${firstOf(files, FIRST_FILES, more)}`;
}

export function budgetSection(core: Budget): Markup {
  const { files, sections, characters, caps } = core;
  if (files.length === 0) return html`<p>Nothing here is in every prompt.</p>`;
  const cuts = files.map(
    ({ path, neverLoaded }) =>
      neverLoaded && html`<p class="cut"><b>Never loaded</b> of <code>${path}</code>: ${neverLoaded}.</p>`,
  );
  const fileRows = files
    .toSorted((a, b) => b.characters - a.characters)
    .map((each) => size(html`<code>${each.path}</code>`, each.characters, characters));
  const sectionRows = sections.map((each) =>
    size(
      html`${each.title} ${files.length > 1 && html`<code class="faint">${each.path}</code>`}`,
      each.characters,
      characters,
    ),
  );
  return html`<p>Core memory is what the model always has. There ${files.length > 1 ? "are" : "is"} ${loadedLine(core)}.${caps.length === 0 && " It has no cap."}</p>${capsThatMatter(core).map(cap)}${cuts}
<div class="columns"><div><h3>Files <span class="faint">characters loaded</span></h3>${firstOf(fileRows, FIRST_FILES, more)}</div>
${sections.length > 0 && html`<div><h3>Largest sections</h3>${sectionRows}</div>`}</div>`;
}
