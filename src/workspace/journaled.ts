import { existsSync } from "node:fs";
import { unlessNoMemory } from "../engine/open.js";
import { findRepository } from "../git/repository.js";
import { namesIn } from "../harness/folders.js";
import { findJournal, readLabel } from "../journal/place.js";
import { LAYOUT_NAMES } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import type { Memory } from "../memory/memory.js";
import { headOf, historyOf } from "../tree/capabilities.js";
import { diskTree } from "../tree/disk.js";
import { once } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { isKnownMemory, type Options, openFolder, openTree } from "./open.js";
import { inGit, located, onlyFilesOf, openWorkspace, type Workspace } from "./workspace.js";

/** A deleted folder, if a repository around it or its journal remembers it. */
function goneWorkspace(dir: string, hasJournal: boolean): Workspace | undefined {
  const repository = findRepository(dir);
  const tracked = repository && !repository.bare ? inGit(dir, repository) : undefined;
  if (tracked?.git?.status.uncommitted.length) return tracked;
  return hasJournal ? { dir, tree: once(() => located(diskTree(new Map(), { dir }), dir, undefined)) } : undefined;
}

/** How many commits back a folder that is no memory now may have been one. */
const RECENT_COMMITS = 5;

/** The layout that a repository had before its notes were deleted. */
function formerLayout({ tree }: Workspace): Layout | undefined {
  const history = historyOf(headOf(tree()));
  for (const { parent, changes } of history?.versions({ limit: RECENT_COMMITS }) ?? []) {
    if (!parent || !changes.some(({ path, after }) => !after && isMarkdown(path))) continue;
    const earlier = history && unlessNoMemory(() => openTree(history.tree(parent)));
    if (earlier?.config.certainty === "known") return earlier.layout;
  }
  return undefined;
}

/** Opens a folder that may have been emptied or deleted, as the kind of memory that its journal or its commits knew. */
export function openEvenIfGone(
  folder: string,
  given: Options = {},
  opened?: Workspace,
): { workspace: Workspace; memory: Memory } {
  const journal = orNothing(() => findJournal(folder));
  const gone = existsSync(folder) ? undefined : goneWorkspace(realPath(folder), journal !== undefined);
  const known = journal && orNothing(() => readLabel(journal).layout);
  const fallback = LAYOUT_NAMES.find((name) => name === known) ?? given.fallback;
  // Nothing in such a folder shows that a few of its files are a memory. All of it may have become one since.
  const isInPart = !given.layout && onlyFilesOf(fallback) && !isKnownMemory(folder);
  const options = isInPart ? { ...given, layout: fallback } : given;
  const workspace = opened ?? gone ?? openWorkspace(folder, options.layout);
  const open = (layout: Options["fallback"]): Memory => openFolder(workspace, { ...options, fallback: layout });
  return {
    workspace,
    memory: unlessNoMemory(() => open(fallback)) ?? open(formerLayout(workspace) ?? (journal ? "plain" : undefined)),
  };
}

/** An agent is told the rules, and reminded, before it has written a note that could show a layout. */
export const whileEmpty = ({ dir, git }: Workspace): "plain" | undefined =>
  !git?.status.head && namesIn(dir).every((name) => name.startsWith(".")) && !findJournal(dir) ? "plain" : undefined;
