/** Tools and shared parts for composing regular expressions. */

import { once } from "../util/collections.js";

export const raw = String.raw;

export function wordsOf(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** A group that matches any of the alternatives, which are separated by white space. */
export function anyOf(alternatives: string): string {
  return `(?:${wordsOf(alternatives).join("|")})`;
}

/** Compiled on first use: most notes need almost none of the patterns. */
export function pattern(flags: string, source: () => string): () => RegExp {
  return once(() => new RegExp(source(), flags));
}

/** Runs a sticky or global expression from an offset. */
export function matchAt(expression: RegExp, text: string, at: number): RegExpExecArray | null {
  expression.lastIndex = at;
  return expression.exec(text);
}

export function testAt(expression: RegExp, text: string, at: number): boolean {
  expression.lastIndex = at;
  return expression.test(text);
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** A space, or the emphasis, quotes and brackets that may stand around a label or a value. */
export const DECORATION = "[ \\t*_`\"'“”‘’「」【】()（）\\[\\]\\\\]";

/** The signs and words that give a label its value. */
export const ASSIGNS =
  "(?:=>|->|[:=：→—–|]| -(?= )|\\b(?:is|was|are|now|still|just|becomes|became|remains|reads|to|be)\\b|[是为為]|[改换设置变]成了?)";

/** From the end of one line to a value on the next, which may be in a list, a quote or a code block. */
export const NEXT_LINE = '\\r?\\n\\s{0,12}(?:```\\w{0,9}\\s{1,12}|[-*>] |"?value"?: )?[`"]?';
