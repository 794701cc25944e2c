import { existsSync } from "node:fs";
import { unlessBroken } from "../journal/history.js";
import { findJournal, readLabel } from "../journal/place.js";
import { realFolder } from "../journal/real-folder.js";
import { LAYOUT_NAMES } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import { diskTree } from "../tree/disk.js";
import { once } from "../util/collections.js";
import { type Options, openFolder } from "./open.js";
import { located, openWorkspace, type Workspace } from "./workspace.js";

const goneWorkspace = (dir: string): Workspace => ({
  dir,
  tree: once(() => located(diskTree(new Map(), { dir }), dir, undefined)),
});

/** Opens a folder that may have been emptied or deleted, as the kind of memory that its journal knew. */
export function openEvenIfGone(folder: string, options: Options = {}): { workspace: Workspace; memory: Memory } {
  const journal = unlessBroken(() => findJournal(folder));
  const workspace = journal && !existsSync(folder) ? goneWorkspace(realFolder(folder)) : openWorkspace(folder);
  const known = journal && unlessBroken(() => readLabel(journal).layout);
  const fallback = LAYOUT_NAMES.find((name) => name === known) ?? options.fallback;
  return { workspace, memory: openFolder(workspace, { ...options, fallback }) };
}
