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
  /(?<=^|[\s(`*|：见見])(?=[\w.-]{0,100}[a-z][\w.-]{0,100}\.md)[a-z\d][\w.-]{0,100}\.md(?=$|[\s),;:`*|。，]|\.(?!\w))/g;

/** Words that send the reader to the name after them. */
const SENDS_TO =
  /(?:\b(?:see|refer to|siehe|voir|(?:more|details?|rest)(?: is| are)? (?:in|at))(?: also)?:? |[详詳参參][见見][:：]? ?)$/i;
/** An item or a row that opens with the name, or in which a sign leads from a few words to it. */
const OPENS_ENTRY = /^\s*(?:[-*+|]|\d+\.) $/;
const LEADS_TO_NAME = /^\s*(?:[-*+|]|\d+\.) (?:(?!\.md)[^,;]){1,80}(?:[:：→—–|]|->| -| \(| in) ?$/;
/** Claude Code names a note for its type, as no project names its files. */
const TYPED_NAME = /^(?:user|feedback|project|reference)_/;

function isPointer(name: string, before: string, after: string): boolean {
  const lead = before.replace(/[*`]/g, "");
  const endsEntry = LEADS_TO_NAME.test(lead) && /^[`*)]*\.?\s*(?:$|[—–|(:-])/.test(after);
  return endsEntry || OPENS_ENTRY.test(lead) || SENDS_TO.test(lead) || TYPED_NAME.test(name);
}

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
      const after = line.text.slice(index + url.length, index + url.length + 20);
      const isNote = (): boolean =>
        formerlyNamed(memory, looseName(url)).some((file) => file.path === url) ||
        (isPointer(url, before, after) && !isInProject(memory, url));
      return destination.missing && isNote() && !isInCodeBlock(document, site.start) ? { ...destination, site } : [];
    }),
  );
}
