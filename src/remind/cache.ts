// What the last look found, and how to tell without reading a note that it still holds.
import type { Masked } from "../engine/mask.js";
import { unfinishedOperation } from "../git/status.js";
import { ignoredMarkdown } from "../git/work-tree.js";
import { diskTree, statOf } from "../tree/disk.js";
import { stampOf, type Tree } from "../tree/tree.js";
import { digest } from "../util/digest.js";
import { BUILD_ID } from "../version.js";
import { readState, statePath, writeState } from "../workspace/store.js";
import { located, type Workspace } from "../workspace/workspace.js";
import { fileKey } from "./conversations.js";
import type { Item } from "./item.js";

/** How the files look from outside. */
export interface Snapshot {
  /** Nothing while a file is so young that it could change again unseen. */
  version: string | undefined;
  /** By path, for every file that git does not vouch for. */
  stamps: Map<string, string | undefined>;
}

export interface Look {
  version: string | undefined;
  /** The files that it left to other turns. */
  held: string;
  dir: Masked;
  items: Item[];
}

/** A finding can also rest on what lies outside the memory, such as the project that its notes cite. */
const MAX_AGE = 60 * 60 * 1000;

function unvouchedFiles({ dir, git, tree }: Workspace): Tree {
  if (!git) return tree();
  const paths = git.status.uncommitted.map(({ path }) => [path, { mode: "file" }] as const);
  return located(
    diskTree(new Map([...paths, ...ignoredMarkdown(git.repository, git.status)]), { dir }),
    dir,
    git.repository,
  );
}

/** `circumstances` is all else that a look depends on. */
export function snapshotOf(workspace: Workspace, circumstances: unknown, now: number): Snapshot {
  const { dir, git } = workspace;
  const tree = unvouchedFiles(workspace);
  const stamps = new Map<string, string | undefined>();
  for (const path of tree.files.keys())
    stamps.set(path, stampOf(tree, path) ?? (statOf(dir, path) ? undefined : "gone"));
  const values = [...stamps.values()];
  const { pinnedLayout, owner } = tree.origin ?? {};
  const gitState = git && [git.status, unfinishedOperation(git.repository)];
  const rest = [BUILD_ID, dir, gitState, pinnedLayout, owner?.()?.caps, circumstances, Math.floor(now / MAX_AGE)];
  const version = digest(`${JSON.stringify(rest)}${[...stamps.keys()].join("\0")}${values.join()}`);
  return { version: values.includes(undefined) ? undefined : version, stamps };
}

const fileOf = (name: string, { dir, git }: Workspace): string => statePath(name, dir, git?.repository);

export const loadLook = (workspace: Workspace): Look | undefined =>
  readState(fileOf("reminder-look", workspace), BUILD_ID);

export function saveLook(workspace: Workspace, look: Look): void {
  writeState(fileOf("reminder-look", workspace), BUILD_ID, look);
}

/** The keys of the files that have changed since this was last called. */
export function takeEdits(workspace: Workspace, { stamps }: Snapshot): string[] {
  const file = fileOf("reminder-stamps", workspace);
  const earlier = new Map(readState<[string, string | null][]>(file, "stamps"));
  const present = Array.from(stamps, ([path, stamp]) => [fileKey(path), stamp ?? null] as const);
  writeState(file, "stamps", present);
  return present.filter(([key, stamp]) => stamp === null || earlier.get(key) !== stamp).map(([key]) => key);
}
