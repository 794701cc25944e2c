import type { Document } from "../markdown/document.js";
import { oncePer } from "../util/collections.js";
import { type Replacement, splice } from "../util/text.js";
import { CLAUDE_CAP } from "./index.js";

/** An index as Claude Code counts it: without frontmatter, comments and surrounding blank lines. */
export interface CappedIndex {
  lines: number;
  characters: number;
  /** What reaches the model. */
  loaded: string;
  /** What never does, and where that starts in the file. */
  dropped?: { lines: number; start: number; lastLine: string };
}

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

export const cappedIndex = oncePer(({ text, bodyStart }: Document): CappedIndex => {
  const removals = [
    { start: 0, end: bodyStart, text: "" },
    ...(text.includes("-->") ? commentsIn(text, bodyStart) : []),
  ];
  const stripped = splice(text, removals).trimEnd();
  const first = Math.max(0, stripped.search(/\S/));
  let [lines, characters, lineStart] = [0, -1, first];
  let cut: { at: number; lines: number } | undefined;
  for (const lineEnd = /\r\n?|\n|$/g; lineStart < stripped.length; lineStart = lineEnd.lastIndex) {
    lineEnd.lastIndex = lineStart;
    characters += (lineEnd.exec(stripped)?.index ?? 0) - lineStart + 1;
    if (lines >= CLAUDE_CAP.lines || characters > CLAUDE_CAP.characters) cut ??= { at: lineStart, lines };
    lines++;
  }

  const size = { lines, characters: Math.max(0, characters), loaded: stripped.slice(first, cut?.at).trimEnd() };
  if (!cut) return size;
  const start = removals.reduce((offset, { start, end }) => (start <= offset ? offset + end - start : offset), cut.at);
  return {
    ...size,
    dropped: { lines: lines - cut.lines, start, lastLine: stripped.slice(stripped.lastIndexOf("\n") + 1) },
  };
});
