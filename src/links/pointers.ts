import { isInCodeBlock } from "../markdown/code.js";
import type { Document } from "../markdown/document.js";
import { type Line, linesOf } from "../markdown/lines.js";
import { formerlyNamed } from "../memory/former.js";
import type { Memory } from "../memory/memory.js";
import { isIndex, looseName } from "../util/paths.js";
import type { Link } from "./links.js";
import { isInProject } from "./project-paths.js";
import { resolveLink } from "./resolve.js";

/** A note's name with no folder. Names in capitals, such as `README.md`, are a project's. */
const BARE_NAME =
  /(?<=^|[\s(`*])(?=[\w.-]{0,100}[a-z][\w.-]{0,100}\.md)[a-z\d][\w.-]{0,100}\.md(?=$|[\s),;:`*]|\.(?!\w))/g;

/** What stands before a name that the reader is sent to. */
const SENDS_TO = /(?:\b(?:see|(?:more|details?|rest)(?: is| are)? (?:in|at))(?: also)?:?|^\s*[-*+]) \**$/i;

/** The missing notes that an index names in plain text, where the harness lets an entry be any line. */
export function brokenPointers(memory: Memory, document: Document): Link[] {
  const { path, text, bodyStart } = document;
  if (memory.layout.index !== "root" || !isIndex(path) || !memory.isCore(path)) return [];
  const uncommented = text.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/./g, " "));
  const lines: Line[] = [];
  for (const line of linesOf(uncommented, bodyStart)) if (line.text.includes(".md")) lines.push(line);
  return lines.flatMap((line) =>
    Array.from(line.text.matchAll(BARE_NAME)).flatMap(({ index, 0: url }) => {
      const before = line.text.slice(Math.max(0, index - 200), index);
      const site = { kind: "inline", url, start: line.start + index, end: line.start + index + url.length } as const;
      if (/\]\($|\]: *$|\[[^\]]*$/.test(before) || memory.namedLike(looseName(url)).includes(url)) return [];
      const destination = resolveLink(memory, path, site);
      // A name in passing may be a file of the project, unless it once was a note.
      const isPointer = (): boolean =>
        formerlyNamed(memory, looseName(url)).some((file) => file.path === url) ||
        (SENDS_TO.test(before.replace(/`$/, "")) && !isInProject(memory, url));
      return destination.missing && isPointer() && !isInCodeBlock(document, site.start) ? { ...destination, site } : [];
    }),
  );
}
