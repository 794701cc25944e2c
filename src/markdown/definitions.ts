// Reference links and footnotes: `[label]` in one place, and `[label]: ...` in another.
import { oncePer } from "../util/collections.js";
import type { Span } from "../util/text.js";
import { blocksOf } from "./blocks.js";
import type { Document } from "./document.js";

const LABEL = /\[((?:[^[\]\\]|\\.){1,999})\]/g;

/** A definition counts for the whole file, also where it stands in a list item or a quote. */
const NESTED_DEFINITION = /^[ \t>*+\d.)-]{1,200}(?=\[(?:[^[\]\\\r\n]|\\.){1,999}\]:[ \t]*\S+(?:[ \t]+["'(].*)?$)/gm;

const labelsIn = (text: string): string[] =>
  Array.from(text.matchAll(LABEL), ([, label = ""]) => label.trim().replace(/\s+/g, " ").toLowerCase());

/** By label. Of two with one label, the first counts. */
const definitionsOf = oncePer((document: Document): Map<string, Span> => {
  const { text, markdown } = document;
  const spans = blocksOf(document).flatMap((block): Span[] => {
    const own = text.slice(block.start, block.end);
    if (block.kind === "definition") return [block];
    return Array.from(own.includes("]:") ? own.matchAll(NESTED_DEFINITION) : [], ({ index, 0: marks }) => {
      const start = block.start + index + marks.length;
      return { start, end: start + own.slice(index + marks.length).search(/[\r\n]|$/) };
    }).filter(({ start }) => !markdown.codeBlocks.some((code) => code.start <= start && start < code.end));
  });
  return new Map(spans.reverse().map((span) => [labelsIn(text.slice(span.start, span.end))[0] ?? "", span]));
});

/** The definitions that these parts of a file need, and do not hold. */
export function definitionsFor(document: Document, parts: readonly Span[]): Span[] {
  const definitions = definitionsOf(document);
  const needed = new Set<Span>();
  const queue = definitions.size > 0 ? [...parts] : [];
  // A footnote can hold references of its own, so the queue grows.
  for (const { start, end } of queue) {
    for (const definition of labelsIn(document.text.slice(start, end)).flatMap(
      (label) => definitions.get(label) ?? [],
    )) {
      if (!needed.has(definition)) queue.push(definition);
      needed.add(definition);
    }
  }
  const isHeld = ({ start }: Span): boolean => parts.some((part) => part.start <= start && start < part.end);
  return [...needed].filter((definition) => !isHeld(definition)).sort((a, b) => a.start - b.start);
}
