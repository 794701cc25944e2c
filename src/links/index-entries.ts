import type { Document } from "../markdown/document.js";
import { scanLinkSites } from "../markdown/link-sites.js";
import { parseMarkdown } from "../markdown/parse.js";
import { namesakeOfCopy, originalOfCopy } from "../memory/copies.js";
import { earlierVersions } from "../memory/earlier.js";
import { describe } from "../memory/field-repair.js";
import type { Memory } from "../memory/memory.js";
import { query, storedQuery } from "../memory/query.js";
import { type Edit, replace } from "../memory/rule.js";
import { oncePer, unique } from "../util/collections.js";
import { INDEX, isIndex, isVendored, nameOf, parentOf, stemOf } from "../util/paths.js";
import { printable, shown } from "../util/text.js";
import { hrefTo } from "./links.js";
import { asFile, resolveLink } from "./resolve.js";

const NOTE_NAME = /(?<![\w./-])[\w./-]{1,300}\.md\b/g;

const asText = (name: string): string => printable(name).replace(/[\\[\]<>`*]/g, "\\$&");

/** The line that lists a file, or a directory by its index. */
export function indexEntry(memory: Memory, index: string, path: string, described = true): string {
  const label = isIndex(path) ? nameOf(parentOf(path)) : stemOf(path);
  const document = described && !isIndex(path) ? memory.document(path) : undefined;
  const about = document ? describe(document) : label;
  return `- [${asText(label)}](${hrefTo(index, path)})${about === label ? "" : `: ${about}`}`;
}

/** What must come before a new list item at the end. Absent if the item would land in open code or an open comment. */
const separatorFor = oncePer(({ text, eol, bodyStart }: Document): string | undefined => {
  const ended = text === "" || text.endsWith(eol);
  const lines = ended ? text.slice(0, -eol.length) : text;
  const separator = (ended ? "" : eol) + (/^$|^- /.test(lines.slice(lines.lastIndexOf(eol) + 1).trim()) ? "" : eol);
  if (!/```|~~~|</.test(text)) return separator;
  const trial = `${text}${separator}- [x](x.md)`;
  return parseMarkdown(trial, bodyStart, scanLinkSites(trial, text.length)).links.length > 0 ? separator : undefined;
});

/** The edits that add a line to the end of an index. */
export function appendEntry(index: Document, entry: string): Edit[] | undefined {
  const separator = separatorFor(index);
  const atEnd = (text: string): Edit => replace(index.path, { start: index.text.length, end: index.text.length, text });
  // Equal edits are applied once, so several entries share one separator.
  return separator === undefined ? undefined : [atEnd(separator), atEnd(entry + index.eol)];
}

/** What an index has linked to or named in its earlier versions. A wiki link starts with a bracket. */
const namedEarlier = storedQuery("listed", (memory: Memory, index): string[] => {
  const namesIn = ({ sites, text }: Document): string[] => [
    ...sites.map(({ kind, url }) => (kind === "wiki" ? `[${url}` : url)),
    ...(text.match(NOTE_NAME) ?? []),
  ];
  return unique(earlierVersions(memory, index).flatMap(namesIn));
});

const listedEarlier = query((memory: Memory, index): ReadonlySet<string> => {
  const targets = namedEarlier(memory, index).flatMap(
    (name) =>
      resolveLink(memory, index, { kind: name[0] === "[" ? "wiki" : "inline", url: name.replace(/^\[/, "") }).targets,
  );
  return new Set(targets.map((target) => asFile(memory, target)));
});

/** Whether a file may be a copy, or lie in a tool's own folder, so that listing it would be a guess. */
function mayBeStray(memory: Memory, path: string): boolean {
  const namesake = namesakeOfCopy(path);
  return !!originalOfCopy(path) || (!!namesake && memory.has(namesake)) || isVendored(path) || /(?:^|\/)\./.test(path);
}

/** Whether a repair may add an entry. One that was there before was taken out on purpose. */
export const mayList = (memory: Memory, index: string, path: string): boolean =>
  !mayBeStray(memory, path) && !listedEarlier(memory, index).has(path);

/** A first index for a directory. `below` are the memory files under it, at any depth. */
export function newIndex(memory: Memory, directory: string, below: readonly string[]): string {
  const prefix = directory ? `${directory}/` : "";
  const entries = new Set<string>();
  for (const path of below.toSorted()) {
    const [first, second] = path.slice(prefix.length).split("/");
    const child = `${prefix}${first}/${INDEX}`;
    const byIndex =
      second !== undefined &&
      (memory.has(child) || (memory.layout.index === "chain" && !memory.limits.isTooDeep(child)));
    if (!memory.isCore(path) && !mayBeStray(memory, path)) entries.add(byIndex ? child : path);
  }
  memory.prefetch([...entries]);
  const index = prefix + INDEX;
  const write = (described: boolean): string => {
    const lines = Array.from(entries, (path) => `${indexEntry(memory, index, path, described)}\n`);
    return `# ${asText(nameOf(directory) || "Memory")}\n${lines.length > 0 ? "\n" : ""}${lines.join("")}`;
  };
  const full = write(true);
  return full.length <= (memory.limits.characterLimit(index) ?? full.length) ? full : write(false);
}

export function missingIndexHint(memory: Memory, index: string): string {
  const [twin] = memory.twinsOf(index);
  if (twin) return `Rename ${shown(twin)} to ${shown(index)}, in exactly these capitals`;
  return `Create ${shown(index)} with no frontmatter and one line for each note: - [Title](file.md): what it holds`;
}
