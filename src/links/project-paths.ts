// Paths of a project that notes cite. The costly steps are stored, and redone only when a commit deletes a file.

import { codeSpansOf, isInCodeBlock } from "../markdown/code.js";
import type { Document } from "../markdown/document.js";
import { timesOf } from "../memory/line-times.js";
import { isLog } from "../memory/logs.js";
import { isCheckedNote, type Memory, treeOf } from "../memory/memory.js";
import { fileQuery, input, query, storedQuery } from "../memory/query.js";
import { PROJECT } from "../tree/capabilities.js";
import type { LastDeletion, Project } from "../tree/project.js";
import { groupBy, oncePer, oncePerKey, only, unique } from "../util/collections.js";
import { ancestorsOf, nameOf, parentOf } from "../util/paths.js";
import type { Span } from "../util/text.js";
import { exists, joined } from "./resolve.js";

export interface StalePath extends Span {
  /** As the note has it, and from the top of the project. */
  cited: string;
  path: string;
  movedTo?: string | undefined;
}

/** A relative path with a slash, and perhaps lines, that ends in an extension or a slash. */
const PATH = /^(?:\.\/)?((?=[^/]*\/)[^\s/:~$*<>{}][^\s:*<>{}]*(?:\.\w{1,10}|\/))(?::\d[\d,-]*|#L[\dL-]+)?$/;

/** A line that tells of the deletion is right, though it was written before the commit. */
const TELLS_OF_IT =
  /\b(?:remov|delet|renam|mov|retir|dropp|migrat|replac|supersed)ed\b|\bno longer\b|\bformerly\b|[删刪]除|已[迁遷]?移/i;

const MAX_CITATIONS = 2000;

const projectOf = oncePer((memory: Memory) => PROJECT.of(treeOf(memory))?.(!!memory.layout.links?.citesProject));

const projectHead = input("project", (memory: Memory) => {
  const { dir = "", head = "", shallow = "" } = projectOf(memory) ?? {};
  return [dir, head, shallow];
});

/** The project, for what git is asked again only after a commit to it. */
const committed = (memory: Memory): Project | undefined => (projectHead(memory)[1] ? projectOf(memory) : undefined);

const deletionSearch = storedQuery<Memory, LastDeletion | null>(
  "deletion-search",
  (memory, _, outdated) => committed(memory)?.lastDeletion(outdated ?? undefined) ?? null,
);
/** Stored apart, since most commits leave it the same. What lies before that commit changes only with the clone's depth. */
const lastDeletion = storedQuery("last-deletion", (memory: Memory) => {
  const { commit, shallow = "" } = deletionSearch(memory) ?? {};
  return commit ? { commit, shallow } : null;
});
const isCommitted = storedQuery(
  "in-project",
  (memory: Memory, tail) =>
    !!committed(memory)
      ?.paths()
      .some((path) => `/${path}/`.includes(`/${tail}/`)),
);
const mayHave = input("on-disk", (memory: Memory, path) => projectOf(memory)?.mayHave(path) ?? false);

/** Whether the project has a path, or one that ends so. */
export const isInProject = (memory: Memory, path: string): boolean =>
  mayHave(memory, path) || isCommitted(memory, path);

const deletionsOf = storedQuery("deletions", (memory: Memory) => {
  const commit = lastDeletion(memory)?.commit;
  return (commit && projectOf(memory)?.deletions(commit)) || [];
});

const deletedByName = query((memory: Memory) =>
  groupBy(unique(deletionsOf(memory).flatMap(([path]) => [path, ...ancestorsOf(path)])), nameOf),
);

/** The deleted path that is meant: that very one, or else the only one that ends so. */
function deletedAs(memory: Memory, cited: string): string | undefined {
  const named = deletedByName(memory).get(nameOf(cited)) ?? [];
  return named.includes(cited) ? cited : only(named.filter((path) => path.endsWith(`/${cited}`)));
}

const citationsIn = (document: Document | undefined): (Span & { cited: string })[] =>
  (document?.text.includes("`") ? codeSpansOf(document) : []).flatMap(({ start, end, text }) => {
    const cited = PATH.exec(text)?.[1]?.replace(/\/$/, "");
    return cited && !cited.startsWith("../") ? { start, end, cited } : [];
  });

const mayCite = (memory: Memory, path: string): boolean => isCheckedNote(memory, path) && !isLog(memory, path);

const citedIn = fileQuery(
  "cited",
  (memory: Memory, note) =>
    mayCite(memory, note) ? unique(citationsIn(memory.document(note)).map(({ cited }) => cited)) : [],
  { reads: mayCite },
);

const lineAround = ({ text }: Document, { start, end }: Span): string =>
  text.slice(text.lastIndexOf("\n", start) + 1, text.indexOf("\n", end) >>> 0).trim();

/** The project's commit at the time when each line was written. */
function commitsFor(memory: Memory, note: string, lines: readonly string[]): (string | undefined)[] {
  const [project, last] = [projectOf(memory) as Project, lastDeletion(memory)?.commit as string];
  const blamed = project.blame(note, last);
  if (blamed) return lines.map((line) => blamed.get(line));
  const commitAt = oncePerKey((time) => project.commitAt(Number(time), last));
  return timesOf(memory, note, lines).map((time) => (time === undefined ? undefined : commitAt(`${time}`)));
}

/** The deleted paths that a note cites, and that the project had when their lines were written. */
const onceTrueIn = fileQuery("once-true", (memory: Memory, note): StalePath[] => {
  const document = memory.document(note) as Document;
  const suspects = citationsIn(document)
    .slice(0, MAX_CITATIONS)
    .flatMap((citation) => {
      const path = deletedAs(memory, citation.cited);
      const isClaim =
        path && !TELLS_OF_IT.test(lineAround(document, citation)) && !isInCodeBlock(document, citation.start);
      return isClaim ? { ...citation, path } : [];
    });
  if (suspects.length === 0) return [];
  const commits = commitsFor(
    memory,
    note,
    suspects.map((each) => lineAround(document, each)),
  );
  const dated = suspects.flatMap((suspect, index) => (commits[index] ? { suspect, commit: commits[index] } : []));
  const had = projectOf(memory)?.had(dated.map(({ commit, suspect }) => [commit, suspect.path]));
  return dated.filter((_, index) => had?.[index]).map(({ suspect }) => suspect);
});

function placeNow(memory: Memory, start: string): string | undefined {
  let path = start;
  for (const [from, to] of deletionsOf(memory).toReversed()) if (from === path && to) path = to;
  return path !== start && isCommitted(memory, path) ? path : undefined;
}

/** For each note that has any, the cited paths that the project has deleted since they were written. */
export function stalePaths(memory: Memory): [note: string, StalePath[]][] {
  if (deletionsOf(memory).length === 0) return [];
  const deletedFor = oncePerKey((cited) => deletedAs(memory, cited));
  return [...citedIn.everywhere(memory)].flatMap(([note, citations]) => {
    const isGone = (cited: string): boolean => {
      const path = deletedFor(cited);
      if (!path || exists(memory, cited) || exists(memory, joined(parentOf(note), cited))) return false;
      return !mayHave(memory, path) && !isInProject(memory, cited);
    };
    const gone = new Set(citations.filter(isGone));
    const stale = gone.size > 0 ? onceTrueIn(memory, note).filter(({ cited }) => gone.has(cited)) : [];
    return stale.length > 0 ? [[note, stale.map((each) => ({ ...each, movedTo: placeNow(memory, each.path) }))]] : [];
  });
}
