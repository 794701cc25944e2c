import type { Span } from "../util/text.js";
import type { Document } from "./document.js";

export interface Section extends Span {
  title: string;
}

/** The main sections of a file, each with its heading. None if it has fewer than two. */
export function sectionsOf({ markdown: { headings }, text }: Document): Section[] {
  // A lone title spans the whole file, so the sections are at the first depth that has several.
  const depth = [1, 2, 3, 4, 5, 6].find((each) => headings.filter((heading) => heading.depth === each).length > 1) ?? 0;
  const tops = headings.filter((heading) => heading.depth <= depth);
  return tops.map(({ title, start }, index) => ({ title, start, end: tops[index + 1]?.start ?? text.length }));
}
