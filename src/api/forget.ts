import { dirname } from "node:path";
import { BASELINE_FILE } from "../config/baseline.js";
import { applyEdits, emptyPlan, type FileEdit, type Plan } from "../edit/apply.js";
import { type Forgetting, forgettingNote, forgettingText } from "../edit/forget.js";
import { withIndexEntries } from "../edit/indexing.js";
import { removeLeftovers, writePlan } from "../edit/write.js";
import { type Masked, mask, quote } from "../engine/mask.js";
import { mayEdit } from "../engine/repairs.js";
import { type Fact, factsOf, oneLine } from "../facts/parts.js";
import { dropExcuses, excuse, FORGOTTEN } from "../history/excuses.js";
import { timelineOf } from "../history/timeline.js";
import { type Erasure, erase } from "../journal/erase.js";
import { journalHistory } from "../journal/history.js";
import { damagedCopies, journalsOf, readLabel } from "../journal/place.js";
import { record } from "../journal/record.js";
import { unreached } from "../links/reach.js";
import type { Document } from "../markdown/document.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { headOf } from "../tree/capabilities.js";
import { oncePer, unique } from "../util/collections.js";
import { DoctorError, messageOf, orNothing } from "../util/errors.js";
import { listIfPresent } from "../util/files.js";
import { isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
import { removeState, statePath } from "../workspace/indexed.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import type { LayoutChoice, Workspace } from "../workspace/workspace.js";
import { dropFromBaseline } from "./baseline.js";
import { everyMemory } from "./find-memory.js";
import { pathTest } from "./path-option.js";

export interface ForgetOptions {
  /** Erase the facts that hold this text, in any case. */
  grep?: string | undefined;
  /** Or else this note, or the notes of this subfolder, with their names and index lines. */
  path?: string | undefined;
  /** In every memory on this machine. */
  all?: boolean | undefined;
  /** Without it, nothing is erased, and the result says what would be. */
  yes?: boolean | undefined;
  layout?: LayoutChoice;
}

export interface ForgottenIn {
  dir: Masked;
  /** Each wording once. One that no longer `stands` is only in the journal. */
  facts: { path: Masked; text: Masked; stands: boolean }[];
  /** The notes that go whole or, with `to`, lose a name that holds the text. */
  notes: { path: Masked; to?: Masked | undefined }[];
  /** The files that hold it and are not changed: those that are no notes, or cannot be written. */
  left: Masked[];
  /** What else may still hold it, as clauses. */
  outOfReach: Masked[];
}

export interface Forgotten {
  dryRun: boolean;
  /** Only those that hold something to erase. */
  memories: ForgottenIn[];
  /** Of several memories, those that could not be searched or erased. */
  failures: { dir: Masked; reason: Masked }[];
}

function versionsIn(dir: string): Document[] {
  const versions: Document[] = [];
  const keep = (document: Document): Buffer => versions[versions.push(document) - 1]?.bytes as Buffer;
  erase(dir, { text: keep, path: (path) => path }, { dryRun: true });
  return versions;
}

function planOnDisk(
  memory: Memory,
  { subject, pathOf, erasureOf }: Forgetting,
): { plan: Plan; left: string[]; addsText: boolean } {
  const left: string[] = [];
  const edits = memory
    .documents(memory.paths.filter((path) => path !== BASELINE_FILE))
    .flatMap((document): FileEdit[] => {
      const { path, lossless, text } = document;
      const to = pathOf(path);
      const own = isMarkdown(path) ? erasureOf(document).edits : subject.mentions(text, path);
      if (to === path && own.length === 0) return [];
      if (!isMarkdown(path) || !memory.isWritable(path) || !(lossless || to === undefined)) {
        left.push(path);
        return [];
      }
      if (to === undefined) return [{ kind: "remove", path }];
      const bytes = document.edited(erasureOf(document).edits);
      return [{ kind: "write", path, bytes }, ...(to === path ? [] : [{ kind: "move", path, to } as const])];
    });
  const erased = applyEdits(emptyPlan(memory), edits);
  // A note whose index line held the text gets a new one.
  const lost = (each: Memory): string[] => (edits.length > 0 && each.layout.index ? unreached(each, each.notes) : []);
  const lostBefore = new Set(lost(memory).map(pathOf));
  const unlisted = lost(erased.repaired).filter((path) => !lostBefore.has(path));
  return { plan: withIndexEntries(erased, unlisted, mayEdit), left, addsText: unlisted.length > 0 };
}

/** Indexes, reminders and receipts quote the notes, also under a folder's earlier names. */
function removeAllState({ dir, git }: Workspace): void {
  const earlier = journalsOf(dir).flatMap((journal) => orNothing(() => readLabel(journal).folder) ?? []);
  for (const folder of unique([dir, ...earlier]))
    removeState(folder, folder === dir ? git?.repository : undefined, "", /-(excuses|outages)$/);
  for (const folder of [git?.repository, undefined].map((repository) => dirname(statePath("", dir, repository))))
    removeLeftovers(folder, listIfPresent(folder));
}

/** As far back as anything offers to bring a loss back. */
const RECENT_CHANGES = 500;

/** Commits still hold the facts. Without a mark, their removal now or earlier would be a loss to bring back. */
function markForgotten(dir: string, memory: Memory, known: readonly Document[], { subject, pathOf }: Forgetting): void {
  const head = headOf(treeOf(memory));
  const steps = head?.files.size
    ? timelineOf(memory, { limit: RECENT_CHANGES, withoutFirst: true, onUnreadable() {} })
    : [];
  const versions = [...(head ? [memory.at(head)] : []), ...steps.map(({ change }) => change.before)];
  const isForgotten = (fact: Fact): boolean =>
    pathOf(fact.path) === undefined || subject.isIn(fact) || subject.mentions(fact.text, fact.path).length > 0;
  const factsIn = oncePer((note: Document) =>
    !pathOf(note.path) || subject.mayBeIn(note) ? factsOf(note).filter(isForgotten) : [],
  );
  // Most of the last commit is on the disk too, and has been read there.
  const isClear = (version: Memory, path: string): boolean =>
    treeOf(version).files.get(path)?.id === treeOf(memory).files.get(path)?.id &&
    memory.documents([path]).flatMap(factsIn).length === 0;
  const notesIn = (version: Memory): Document[] =>
    version.documents(version.notes.filter((path) => !isClear(version, path)));
  dropExcuses(
    dir,
    [...known, ...versions.flatMap(notesIn)].flatMap((note) => factsIn(note).map((fact) => [fact, note] as const)),
  );
  for (const version of versions) excuse(dir, version, notesIn(version).flatMap(factsIn), FORGOTTEN);
}

/**
 * The journal goes first, and then the notes. After a kill between the two the facts are merely new again, where the other
 * order would make them a loss for the reminder to ask back. Says whether the notes could be written.
 */
function eraseEverywhere(
  workspace: Workspace,
  plan: Plan,
  known: readonly Document[],
  forgetting: Forgetting,
): boolean {
  const { dir } = workspace;
  const { pathOf, erasureOf } = forgetting;
  const erasure: Erasure = {
    path: pathOf,
    text(document) {
      const { edits } = erasureOf(document);
      return edits.length > 0 ? document.edited(edits) : document.bytes;
    },
  };
  const latest = (): string | undefined => orNothing(() => journalHistory(dir)?.latest);
  erase(dir, erasure, { isThorough: true });
  const erased = latest();
  removeAllState(workspace);
  removeLeftovers(dir, plan.original.paths);
  markForgotten(dir, plan.original, known, forgetting);
  const { skipped } = writePlan(dir, plan);
  dropFromBaseline(dir, plan.original, (path) => pathOf(path) !== path);
  // An agent's hook may have recorded the notes meanwhile.
  if (latest() !== erased) erase(dir, erasure);
  removeAllState(workspace);
  return skipped.length === 0;
}

function previewOf(
  memory: Memory,
  today: readonly Document[],
  past: readonly Document[],
  { pathOf, erasureOf }: Forgetting,
): Pick<ForgottenIn, "facts" | "notes"> {
  const facts = new Map<string, ForgottenIn["facts"][number]>();
  for (const [index, document] of [...today, ...past.toReversed()].entries()) {
    const { path } = document;
    for (const text of pathOf(path) ? erasureOf(document).texts : []) {
      const key = `${path}\0${oneLine(text)}`;
      if (!facts.has(key))
        facts.set(key, { path: mask(path, memory), text: oneLine(quote(text, memory)), stands: index < today.length });
    }
  }
  const notes = unique([...today, ...past].map(({ path }) => path)).flatMap((path) => {
    const to = pathOf(path);
    return to === path ? [] : { path: mask(path, memory), to: to === undefined ? undefined : mask(to, memory) };
  });
  return { facts: [...facts.values()], notes };
}

function forgetIn(folder: string, options: ForgetOptions): ForgottenIn | undefined {
  const { workspace, memory } = openEvenIfGone(folder, { layout: options.layout });
  const { dir } = workspace;
  const [today, past] = [memory.documents(memory.markdownPaths), versionsIn(dir)];
  const forgetting =
    options.grep === undefined
      ? forgettingNote(pathTest(dir, options.path), today, past, damagedCopies(dir).length > 0)
      : forgettingText(options.grep, memory.paths, [...today, ...past]);
  const { plan, left, addsText } = planOnDisk(memory, forgetting);
  const commits = headOf(treeOf(memory))?.files.size
    ? [`the git commits of ${shown(dir)}, and their copies on any remote`]
    : [];
  const outOfReach = [...commits, "the harness's transcripts, and any conversation that is still open"];
  const hide = (text: string): Masked => mask(text, memory);
  // The index knows the secrets, which spares a search of every note. It is erased afterwards.
  const { changed, ...found } = withFolderIndex(workspace, memory, () => {
    if (options.yes && journalsOf(dir).length > 0) record(memory, {});
    return {
      dir: hide(dir),
      ...previewOf(memory, today, past, forgetting),
      left: left.map(hide),
      outOfReach: outOfReach.map(hide),
      changed: [...plan.changes.keys()].filter(memory.has).map(hide),
    };
  });
  if (options.yes && !eraseEverywhere(workspace, plan, [...today, ...past], forgetting)) found.left.push(...changed);
  // The journal has the erasure already, but a new index line would count as someone else's.
  if (options.yes && addsText && found.left.length === 0 && journalsOf(dir).length > 0)
    record(openEvenIfGone(dir, { layout: options.layout }).memory, { command: "forget" });
  return found.facts.length + found.notes.length + found.left.length > 0 ? found : undefined;
}

function requireSubject({ grep, path }: ForgetOptions): void {
  if ((grep === undefined) === (path === undefined))
    throw new DoctorError("say what to forget, with either --grep TEXT or --path NOTE");
  if (grep !== undefined && !/[\p{L}\p{N}].*[\p{L}\p{N}]|\p{Ideographic}/su.test(grep))
    throw new DoctorError("--grep needs at least two letters or digits, since it erases every fact that holds them");
  if (path !== undefined && /^[./\\]*$/.test(path))
    throw new DoctorError("--path needs a note or a subfolder, and not the whole memory");
}

/** Erases facts, or a note, from the notes, from every version in the journal and from all else that we store. It cannot be undone. */
export function forget(dirs: string | readonly string[] | undefined, options: ForgetOptions): Forgotten {
  requireSubject(options ?? {});
  const folders = options.all ? everyMemory() : unique([dirs ?? "."].flat().map(realPath));
  const failures: Forgotten["failures"] = [];
  const memories = folders.flatMap((folder) => {
    try {
      return forgetIn(folder, options) ?? [];
    } catch (error) {
      // One memory that cannot be opened must not keep the text in all the others.
      if (folders.length === 1) throw error;
      failures.push({ dir: mask(folder, undefined), reason: mask(messageOf(error), undefined) });
      return [];
    }
  });
  return { dryRun: !options.yes, memories, failures };
}
