/** Tools for regular expressions, which every detector shares. */
import { oncePerKey } from "../util/collections.js";
import type { Span } from "../util/text.js";

export const raw = String.raw;

/** A group that matches any of the alternatives, which are separated by white space. */
export const anyOf = (alternatives: string): string => `(?:${alternatives.trim().replace(/\s+/g, "|")})`;

/** A sticky expression that records its groups' offsets. It is made on first use, since most runs need none. */
export const sticky = oncePerKey((source) => new RegExp(source, "dy"));

export const either = (...expressions: RegExp[]): string => expressions.map(({ source }) => source).join("|");

/** Runs a sticky or global expression from an offset. */
export function matchAt(expression: RegExp, text: string, at: number): RegExpExecArray | null {
  expression.lastIndex = at;
  return expression.exec(text);
}

export function testAt(expression: RegExp, text: string, at: number): boolean {
  expression.lastIndex = at;
  return expression.test(text);
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

/** The first group of a match, whose expression has the flag `d`. */
export function groupOf({ 1: text, indices }: RegExpExecArray): (Span & { text: string }) | undefined {
  const start = indices?.[1]?.[0];
  return text === undefined || start === undefined ? undefined : { text, start, end: start + text.length };
}

/** The part of a line that ends at `at`, up to `most` characters. */
export function lineBefore(text: string, at: number, most: number): string {
  const recent = text.slice(Math.max(0, at - most), at);
  return recent.slice(recent.lastIndexOf("\n") + 1);
}

export function lineAfter(text: string, at: number, most: number): string {
  const coming = text.slice(at, at + most);
  return coming.slice(0, coming.includes("\n") ? coming.indexOf("\n") : most);
}
