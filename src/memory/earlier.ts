import { type Document, documentsOf } from "../markdown/document.js";
import type { History } from "../tree/history.js";
import type { Entry } from "../tree/tree.js";
import { dependency } from "./facts.js";
import { type Memory, treeOf } from "./memory.js";

/** How many versions of a file are looked at. */
const DEPTH = 200;

/** Past contents of one file, fetched together. Each has a path of its own, which ends as the file's does. */
export function documentsFor(history: History, path: string, entries: readonly Entry[]): Document[] {
  const files = new Map(entries.map((entry, index) => [`${index}/${path}`, entry]));
  return documentsOf(history.treeOf(files), [...files.keys()]);
}

const journalOf = (memory: Memory): History | undefined => treeOf(memory).origin?.journal?.();
const dependsOnJournal = dependency("journal", (memory) => journalOf(memory)?.latest ?? "");

function versionsIn(history: History | undefined, path: string): { time: number; document: Document }[] {
  const changes = (history?.versions({ path, limit: DEPTH }) ?? []).flatMap(({ time, changes }) =>
    changes.flatMap((change) => (change.path === path && change.after ? { time, entry: change.after } : [])),
  );
  const documents = history
    ? documentsFor(
        history,
        path,
        changes.map(({ entry }) => entry),
      )
    : [];
  return documents.map((document, index) => ({ time: changes[index]?.time ?? 0, document }));
}

/** A file as commits and the journal have it, newest first. */
export function earlierVersions(memory: Memory, path: string): Document[] {
  dependsOnJournal(memory);
  const history = memory.history();
  const versions = [journalOf(memory), history].flatMap((each) => versionsIn(each, path));
  const base = history ? undefined : memory.past()?.before.document(path);
  return [...versions.sort((a, b) => b.time - a.time).map(({ document }) => document), ...(base ? [base] : [])];
}
