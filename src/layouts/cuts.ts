// The ways in which harnesses shorten a file that is over its cap.
import type { Document } from "../markdown/document.js";
import { codePoints, type Replacement, type Span, splice } from "../util/text.js";
import type { Loaded } from "./layout.js";

const CODE_OR_COMMENT =
  /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|`[^`\r\n]*`|(^[ \t]{0,8})?<!--[\s\S]*?-->([ \t]*(?:\r\n?|\n))?/gm;

/** The closed comments outside code. One that has its lines to itself takes them with it. */
function commentsIn(text: string, from: number): Replacement[] {
  const comments: Replacement[] = [];
  for (const match of text
    .slice(from, Math.max(from, text.lastIndexOf("-->") + "--> \r\n".length))
    .matchAll(CODE_OR_COMMENT)) {
    const [found, fence, indent, lineEnd = ""] = match;
    if (fence || found.startsWith("`")) continue;
    const start = from + match.index;
    comments.push({ start, end: start + found.length - (indent === undefined ? lineEnd.length : 0), text: "" });
  }
  return comments;
}

type Room = { characters: number; lines: number };

/** A file as a harness loads it that leaves out frontmatter and comments, and cuts the rest at the end of a line. */
export const firstLines = ({ text, bodyStart }: Document, room: Room): Loaded =>
  linesUpTo(
    text,
    [{ start: 0, end: bodyStart, text: "" }, ...(text.includes("-->") ? commentsIn(text, bodyStart) : [])],
    room,
  );

export function linesUpTo(text: string, removals: readonly Replacement[], room: Room): Loaded {
  const stripped = splice(text, removals).trimEnd();
  const first = Math.max(0, stripped.search(/\S/));
  let [lines, characters, lineStart] = [0, -1, first];
  let cut: number | undefined;
  for (const lineEnd = /\r\n?|\n|$/g; lineStart < stripped.length; lineStart = lineEnd.lastIndex) {
    lineEnd.lastIndex = lineStart;
    characters += (lineEnd.exec(stripped)?.index ?? 0) - lineStart + 1;
    if (lines >= room.lines || characters > room.characters) cut ??= lineStart;
    lines++;
  }

  const loaded = { lines, characters: Math.max(0, characters), text: stripped.slice(first, cut).trimEnd() };
  if (cut === undefined) return loaded;
  const start = removals.reduce((offset, { start, end }) => (start <= offset ? offset + end - start : offset), cut);
  return { ...loaded, dropped: { start, end: text.trimEnd().length } };
}

/** How many characters are kept at each end, and what the harness puts between them. */
export interface MiddleCut {
  head: number;
  tail: number;
  between: string;
  /** The parts of the text that `between` quotes. */
  quoted?: readonly Span[];
}

/** A text as a harness loads it that drops the middle of a long one, with no regard for lines. */
export function withoutMiddle(text: string, characters: number, { head, tail, between, quoted }: MiddleCut): Loaded {
  // No harness sends half of a surrogate pair.
  const isSplit = (offset: number): number => Number((text.codePointAt(offset - 1) ?? 0) > 0xffff);
  const dropped = { start: head - isSplit(head), end: text.length - tail + isSplit(text.length - tail) };
  const kept = text.slice(0, dropped.start) + between + text.slice(dropped.end);
  return { characters, text: kept, used: kept.length, dropped: { ...dropped, except: quoted } };
}

/** Codex keeps so many bytes from the start, with no regard for lines, and does not say so. */
export function firstBytes(text: string, room: number): Loaded {
  const [bytes, characters] = [Buffer.from(text), codePoints(text)];
  if (bytes.length <= room) return { characters, bytes: bytes.length, text };
  const kept = bytes.toString("utf8", 0, room).replace(/\ufffd$/, "");
  return { characters, bytes: bytes.length, text: kept, dropped: { start: kept.length, end: text.length } };
}
