import type { Document } from "../markdown/document.js";
import { withoutComments } from "../markdown/parse.js";
import type { Memory } from "../memory/memory.js";
import { fileQuery, storedQuery } from "../memory/query.js";
import { compareText, groupBy, unique } from "../util/collections.js";
import { ancestorsOf, depthOf, INDEX, inside, isIndex, isMarkdown, nameOf, parentOf } from "../util/paths.js";
import { candidateLinks, type Link, linksWhere } from "./links.js";
import { asFile, resolveLink } from "./resolve.js";

const PATH_CHARACTERS = /[\w./\u00c0-\u2fff\u3040-\ud7a3-]+/g;
const MAY_QUOTE_A_LINK = /```|~~~|<!--|^(?: {4}|\t)|^[^`\n]*(?:`[^`\n]*`[^`\n]*){0,20}`[^`\n]*\][(\]]/m;

/** The files and folders named in plain text or backticks, which an agent follows as well as a link. */
function mentionsIn({ body }: Document): string[] {
  const text = withoutComments(body);
  const mentions: string[] = [];
  for (const { index, 0: run } of text.matchAll(PATH_CHARACTERS)) {
    const path = run.endsWith("/")
      ? run
      : run.slice(0, run.includes(".md") ? run.lastIndexOf(".md") + ".md".length : 0);
    if (!path || path.length > 300 || text[index - 1] === "[" || text.endsWith("](", index)) continue;
    // Chinese puts no space before a name.
    mentions.push(path, path.replace(/^.*[\u3040-\ud7a3]/, ""));
  }
  return mentions;
}

/** In an index, a link that is quoted in code or commented out lists nothing. */
const mustConfirm = ({ path, body }: Document): boolean => isIndex(path) && MAY_QUOTE_A_LINK.test(body);

function followedLinks(memory: Memory, document: Document): Link[] {
  const confirm = mustConfirm(document) && !document.markdown.refusal;
  return confirm ? linksWhere(memory, document, () => true) : candidateLinks(memory, document);
}

/** The files that a note leads to, by a link or a mention. */
const leadsTo = fileQuery("leads-to", (memory: Memory, path): string[] => {
  const document = memory.document(path);
  if (!document) return [];
  const mentioned = unique(mentionsIn(document)).map((url) => resolveLink(memory, path, { kind: "inline", url }));
  const targets = unique([...followedLinks(memory, document), ...mentioned].map((link) => link.targets)).flat();
  return unique(targets.map((target) => asFile(memory, target)));
});

/** Whether an edit may have cut off the way to another file. */
export function losesPointer(before: Document, after: Document): boolean {
  const pointers = (document: Document): string[] => [
    ...(mustConfirm(document) ? document.markdown.links : document.sites).map(({ url }) => url),
    ...mentionsIn(document),
  ];
  const appended = after.text.startsWith(before.text) && before.text.endsWith("\n");
  if (appended && mustConfirm(before) === mustConfirm(after)) return false;
  const remaining = new Set(pointers(after));
  return pointers(before).some((pointer) => !remaining.has(pointer));
}

/** The index that should list a file, or for an index, its directory. */
export function indexFor(memory: Memory, path: string): string {
  const folders = ancestorsOf(isIndex(path) ? parentOf(path) : path);
  return folders.map((folder) => inside(folder, INDEX)).find((index) => memory.has(index)) ?? INDEX;
}

/** Whether every folder above a path has an index. */
export const hasIndexChain = (memory: Memory, path: string): boolean =>
  ancestorsOf(path).every((folder) => memory.has(inside(folder, INDEX)));

export function needsIndexing(memory: Memory, path: string): boolean {
  if (!memory.isGoverned(path) || memory.isCore(path) || !memory.isRegular(indexFor(memory, path))) return false;
  if (memory.layout.index !== "chain") return nameOf(path) !== "README.md";
  // Below a directory without an index, the missing index is the one cause.
  return hasIndexChain(memory, path);
}

/** The files that their own index does not list. Usually there are none, and no other note need be read. */
function unlisted(memory: Memory, paths: readonly string[]): string[] {
  const siblings = groupBy(paths, (path) => parentOf(isIndex(path) ? parentOf(path) : path)).values();
  const byIndex = groupBy(siblings, ([first]) => indexFor(memory, first as string));
  const listings = leadsTo.ofEach(memory, [...byIndex.keys()]);
  return [...byIndex.values()].flatMap((groups, index) => {
    const listed = new Set(listings[index]);
    return groups.flat().filter((path) => !listed.has(path) && needsIndexing(memory, path));
  });
}

/** Those of some unlisted files that no other note leads to either. For a whole directory, only its index is named. */
function withoutWay(memory: Memory, paths: readonly string[]): string[] {
  const wanted = new Set(paths);
  if (wanted.size === 0) return [];

  const reached = new Set<string>();
  const entered = new Set([""]);
  const lost: string[] = [];
  function explore(starts: string[]): void {
    for (const path of starts) reached.add(path);
    for (let wave = starts; wave.length > 0 && wanted.size > 0; ) {
      const next: string[] = [];
      for (const targets of leadsTo.ofEach(memory, wave)) {
        for (const path of targets) {
          if (reached.has(path)) continue;
          reached.add(path);
          wanted.delete(path);
          for (let folder = parentOf(path); !entered.has(folder); folder = parentOf(folder)) entered.add(folder);
          if (isMarkdown(path)) next.push(path);
        }
      }
      wave = next;
    }
  }
  explore(memory.markdownPaths.filter(memory.isCore));

  const byDepth = memory.markdownPaths.filter(isIndex).sort((a, b) => depthOf(a) - depthOf(b) || compareText(a, b));
  for (const index of byDepth) {
    if (reached.has(index)) continue;
    if (wanted.delete(index) && !entered.has(parentOf(index))) lost.push(index);
    explore([index]);
  }
  return [...lost, ...wanted];
}

/** The files among `paths` that no index leads to. */
export const unreached = (memory: Memory, paths: readonly string[]): string[] =>
  withoutWay(memory, unlisted(memory, paths.filter(isMarkdown)));

/** Stored, since only a change to an index or to the list of files bears on it. */
const unlistedNotes = storedQuery("unlisted", (memory: Memory) => unlisted(memory, memory.markdownPaths));

/** The same for all of a memory. It is stored, so that a new link which changes nothing here outdates no finding. */
export const unreachedNotes = storedQuery("unreached", (memory: Memory) => withoutWay(memory, unlistedNotes(memory)));
