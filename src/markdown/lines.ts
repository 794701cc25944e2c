import type { Span } from "../util/text.js";

export interface Line extends Span {
  text: string;
  /** Where the next line starts. */
  next: number;
}

export function* linesOf(text: string, from = 0): Generator<Line> {
  const lineEnd = /\r\n?|\n|$/g;
  for (let start = from; start < text.length; start = lineEnd.lastIndex) {
    lineEnd.lastIndex = start;
    const end = lineEnd.exec(text)?.index ?? text.length;
    yield { start, end, next: lineEnd.lastIndex, text: text.slice(start, end) };
  }
}

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text); ) starts.push(lineEnd.lastIndex);
  return starts;
}
