import { hiddenIn, mask, maskValues, named } from "../engine/mask.js";
import { cappedIndex } from "../layouts/first-lines.js";
import { hasIndexChain, unreached } from "../links/reach.js";
import type { Document } from "../markdown/document.js";
import { coreOf, tokensIn } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import { depthOf, INDEX, isIndex, parentOf } from "../util/paths.js";
import { clip, count, digits, printable } from "../util/text.js";
import type { Paint } from "./paint.js";
import { inert } from "./text.js";

const MAX_LISTED = 200;
const MAX_QUOTED = 100_000;

const bounded = (lines: readonly string[]): string[] =>
  lines.length > MAX_LISTED
    ? [...lines.slice(0, MAX_LISTED), `  ... and ${digits(lines.length - MAX_LISTED)} more`]
    : [...lines];

/** Memory text stands behind a bar, so that it cannot pass for our own lines. */
const quoted = (text: string): string[] =>
  clip(text.trimEnd(), MAX_QUOTED)
    .split(/\r\n?|\n/)
    .map((line) => inert(`  | ${printable(line)}`.trimEnd()));

function coreBlock(memory: Memory, document: Document, paint: Paint): string[] {
  const { path, text, size } = document;
  const title = (characters: number, bytes: number): string =>
    `${paint.strong(named(path))}  ${count(characters, "character")}, about ${count(tokensIn(bytes), "token")}`;
  if (!memory.layout.indexCap)
    return ["", title(memory.characters(document), size), ...quoted(mask(text, hiddenIn(document)))];

  const { loaded: visible, dropped } = cappedIndex(document);
  const cut = dropped ? [paint.error(`  Never loaded: the last ${count(dropped.lines, "line")}.`)] : [];
  return [
    "",
    title(visible.length, Buffer.byteLength(visible)),
    ...quoted(mask(maskValues(visible, [document]))),
    ...cut,
  ];
}

function onDemand(memory: Memory): string[] {
  const { layout } = memory;
  const paths = memory.markdownPaths.filter((path) => !layout.isCore(path)).sort();
  const orphans = new Set(layout.name === "letta" || layout.indexCap ? unreached(memory, paths) : []);
  const isHidden = (path: string): boolean =>
    layout.name === "letta" && layout.isMemoryFile(path) && !hasIndexChain(memory, path);
  const lines = memory.documents(paths).map((document) => {
    const note = isHidden(document.path)
      ? "  (hidden: a folder above it has no index)"
      : orphans.has(document.path)
        ? "  (no index leads here)"
        : "";
    return `  ${digits(memory.characters(document)).padStart(7)}  ${named(document.path)}${note}`;
  });
  return [
    `Only reachable on demand: ${count(paths.length, "file")}${paths.length > 0 ? ", with their characters" : ""}`,
    ...bounded(lines),
  ];
}

/** What the model is given from a memory, in the order that it is given. */
export function contextLines(memory: Memory, source: string, uncommitted: readonly string[], paint: Paint): string[] {
  const { layout } = memory;
  const core = coreOf(memory);
  const order = core.files
    .map(({ path }) => path)
    .sort((a, b) => Number(a === INDEX) - Number(b === INDEX) || a.localeCompare(b));
  const folders = memory.markdownPaths.filter(
    (path) => layout.name === "letta" && isIndex(path) && depthOf(path) === 1 && layout.isMemoryFile(path),
  );
  const effect = layout.letta ? "the model does not see these changes" : "they are in effect already";
  return [
    paint.strong(
      `In every prompt (${layout.name}, from ${source}): ${count(core.files.length, "file")}, ${count(core.characters, "character")}, about ${count(core.tokens, "token")}`,
    ),
    ...memory.documents(order).flatMap((document) => coreBlock(memory, document, paint)),
    ...(folders.length > 0
      ? [
          "",
          "Folders that it is told of:",
          ...bounded(folders.sort().map((path) => `  ${named(`${parentOf(path)}/`)}`)),
        ]
      : []),
    "",
    ...onDemand(memory),
    ...(uncommitted.length > 0
      ? ["", paint.warn(`Uncommitted (${effect}):`), ...bounded(uncommitted.map((path) => `  ${named(path)}`))]
      : []),
  ].map(inert);
}
