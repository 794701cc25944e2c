// The ways from a folder to a memory, under our own rules.

import { existsSync } from "node:fs";
import { RULES } from "../../rules/index.js";
import { changeTo, type OpenOptions, openMemory, reviewOf, unlessNoMemory } from "../engine/open.js";
import { type UserRule, userRule } from "../engine/user-rules.js";
import type { Repository } from "../git/repository.js";
import { stagedChange } from "../git/trees.js";
import { ignoredMarkdown } from "../git/work-tree.js";
import { journalPath } from "../journal/place.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Review } from "../memory/rule.js";
import { isPlaceOfNotes } from "../memory/symlinks.js";
import { headOf, ON_MACHINE } from "../tree/capabilities.js";
import { diskTree, followingLinks } from "../tree/disk.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { withIndex } from "./indexed.js";
import { type LayoutChoice, located, onlyFilesOf, openWorkspace, type Workspace, withoutGit } from "./workspace.js";

export interface Options extends Omit<OpenOptions, "rules"> {
  /** To run besides ours. */
  rules?: readonly UserRule[] | undefined;
  /** Set when an agent of this machine is known to keep this memory. */
  isOwn?: boolean | undefined;
}

export function withOurRules({ rules = [], ...options }: Options = {}): OpenOptions {
  const all = [...RULES, ...rules.map(userRule)];
  const twice = all.find((rule) => all.find(({ id }) => id === rule.id) !== rule);
  if (twice) throw new DoctorError(`two rules have the id ${shown(twice.id)}`);
  return { ...options, rules: all };
}

export const openTree = (tree: Tree, options?: Options): Memory => openMemory(tree, withOurRules(options));

/** Where a write takes effect at once, a note counts even if git ignores it. */
function withIgnoredNotes({ dir, git, tree }: Workspace, options?: Options): Memory {
  const tracked = unlessNoMemory(() => openTree(tree(), options));
  const isSettled = tracked?.config.certainty !== "assumed" && tracked && tracked.layout.takesEffect !== "write";
  const ignored = git && !isSettled ? ignoredMarkdown(git.repository, git.status) : [];
  if (ignored.length === 0) return tracked ?? openTree(tree(), options);

  const including = (files: typeof ignored): Tree =>
    diskTree(new Map([...tree().files, ...files]), { ...tree().origin, dir });
  const all = openTree(including(ignored), options);
  if (all.layout.takesEffect !== "write") return tracked ?? openTree(tree(), options);
  return all.at(including(ignored.filter(([path]) => all.isNote(path) || isPlaceOfNotes(all, path))), options?.base);
}

/** The memory in a folder. Its notes are read through symlinks only if it is known to be this machine's own. */
export function openFolder(workspace: Workspace, options: Options = {}): Memory {
  const { dir } = workspace;
  const memory = withIgnoredNotes(onlyFilesOf(options.layout) ? withoutGit(dir, options.layout) : workspace, options);
  const tree = treeOf(memory);
  const isOwn = once(() => options.isOwn || existsSync(journalPath(dir)) || !!ON_MACHINE.of(tree)?.owner());
  const linked = followingLinks(tree, (link) => isPlaceOfNotes(memory, link) && isOwn());
  return linked === tree ? memory : memory.at(linked, options.base);
}

const SIGNS = [
  "MEMORY.md",
  "SOUL.md",
  "system",
  ".memfs.config.json",
  ".memfs-doctor.json",
  "memory/system",
  ".letta/config.json",
  ".git/letta-memory-layout-policy",
];

/** Looks at the top first, so that a home folder or a large project is not walked. */
export const memoryIn = (dir: string, layout?: LayoutChoice): Memory | undefined =>
  SIGNS.some((sign) => existsSync(`${dir}/${sign}`))
    ? unlessNoMemory(() => openFolder(openWorkspace(dir), { layout }))
    : undefined;

export const isKnownMemory = (dir: string): boolean => (memoryIn(dir)?.config.certainty ?? "assumed") !== "assumed";

/** The step from HEAD to the folder, under the committed settings, which are the ones that the hook will go by. */
export function openPending(workspace: Workspace, options?: Options): Change {
  const base = headOf(workspace.tree());
  return changeTo(openFolder(workspace, { ...options, base, settingsFrom: base }), base ?? EMPTY_TREE);
}

/** What git would commit now, ready to be judged as the hook does. */
export function reviewStaged(
  repository: Repository,
  approved: boolean,
  options?: Options,
  { tree, base } = stagedChange(repository),
): Review {
  return reviewOf(
    located(tree, repository.dir, repository),
    base,
    approved ? "allow" : "refuse",
    withOurRules(options),
  );
}

/** Runs a job on a folder's memory, with the index of its work tree. */
export const withFolderIndex = <T>({ dir, git }: Workspace, memory: Memory, job: () => T): T =>
  withIndex(memory, { dir, repository: git?.repository, of: "work-tree" }, job);
