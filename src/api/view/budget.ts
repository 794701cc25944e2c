import { mask, quote } from "../../engine/mask.js";
import { documentFrom } from "../../markdown/document.js";
import { sectionsOf } from "../../markdown/sections.js";
import { coreOf, type Gauge, percentOf, toneOf } from "../../memory/core.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { storedQuery } from "../../memory/query.js";
import type { LoadedFile } from "../../report/context.js";
import type { Budget, CapUse, LoadedSection } from "../../report/view.js";
import { headOf } from "../../tree/capabilities.js";
import { EMPTY_TREE } from "../../tree/tree.js";
import { sum } from "../../util/collections.js";
import { clip, codePoints } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { loadedFiles } from "../context.js";

const MAX_SECTIONS = 8;
const MAX_TITLE = 80;

export const capUse = (gauge: Gauge, sources: readonly Memory[]): CapUse => ({
  ...gauge,
  path: gauge.path === undefined ? undefined : mask(gauge.path, sources),
  percent: percentOf(gauge),
  tone: toneOf(gauge),
});

/** Read from the loaded text, so that what the harness leaves out counts for nothing. */
function sectionsIn({ path, text }: LoadedFile): LoadedSection[] {
  const document = documentFrom(path, text);
  return sectionsOf(document).map(({ title, start, end }) => ({
    path,
    title: clip(quote(title, []), MAX_TITLE),
    characters: codePoints(document.text.slice(start, end)),
  }));
}

function measure(memory: Memory, sources: readonly Memory[]): Budget {
  const core = coreOf(memory);
  const loaded = loadedFiles(memory, sources);
  const files = loaded.map(({ text, ...file }) =>
    file.neverLoaded ? { ...file, characters: codePoints(text) } : file,
  );
  return {
    caps: core.gauges.map((gauge) => capUse(gauge, sources)),
    characters: sum(files.map(({ characters }) => characters)),
    tokens: core.tokens,
    files,
    sections: loaded
      .flatMap(sectionsIn)
      .sort((a, b) => b.characters - a.characters)
      .slice(0, MAX_SECTIONS),
  };
}

const storedBudget = storedQuery("budget", (memory: Memory) => measure(memory, [memory]));

/** What `given`, a state of `memory`, puts into every prompt. Nothing where its layout does not say. */
export const budgetOf = (given: Memory, memory: Memory): Budget | undefined =>
  memory.layout.prompt && (given === memory ? storedBudget(memory) : measure(given, [given, memory]));

/** The last commit, where only that counts and core memory has been edited since. Otherwise the memory itself. */
export function givenToModel({ git }: Workspace, memory: Memory): Memory {
  const isEdited = git?.status.uncommitted.some(({ path }) => memory.isCore(path));
  return isEdited && memory.layout.takesEffect === "commit" ? memory.at(headOf(treeOf(memory)) ?? EMPTY_TREE) : memory;
}
