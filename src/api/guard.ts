import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SETTINGS_FILES } from "../config/config.js";
import type { Detection } from "../engine/detection.js";
import { judgeWrite } from "../engine/judge-write.js";
import { mask } from "../engine/mask.js";
import { reviewOf, unlessNoMemory } from "../engine/open.js";
import type { LayoutName } from "../layouts/index.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Review } from "../memory/rule.js";
import { ALLOWED, MAX_REASONS, type Reason, refusedRewrite, refusedWrite, type Verdict } from "../report/guard.js";
import { statOf } from "../tree/disk.js";
import { overlay, type Tree } from "../tree/tree.js";
import { isVendored } from "../util/paths.js";
import { clip, printable } from "../util/text.js";
import { treeNear } from "../workspace/near.js";
import { type Options, openFolder, withFolderCache, withOurRules } from "../workspace/open.js";
import { isFirstRefusal } from "../workspace/refusals.js";
import { openWorkspace } from "../workspace/workspace.js";
import { realPath, writtenPath } from "../workspace/written-path.js";

export interface Write {
  /** Absolute, or from the memory's folder. */
  path: string;
  /** All of the file as it would be. `null` deletes it. */
  content: string | Uint8Array | null;
}

export interface GuardOptions {
  layout?: LayoutName | undefined;
  /** The layout to go by if nothing shows another. */
  fallback?: LayoutName | undefined;
  /** Who writes. */
  by?: { harness?: string; session?: string } | undefined;
  /** Set to false to keep no journal. */
  journal?: boolean | undefined;
}

type Changes = ReadonlyMap<string, Buffer | undefined>;

const MAX_REASON = 350;

export const openOptionsOf = ({ layout, fallback, by }: GuardOptions): Options => ({
  layout,
  fallback,
  caller: by?.harness,
});

function changesOf(dir: string, writes: readonly Write[]): Changes {
  const changes = new Map<string, Buffer | undefined>();
  for (const { path: given, content } of writes) {
    const path = writtenPath(dir, given, { deletes: content === null });
    if (path && !isVendored(path)) changes.set(path, content === null ? undefined : Buffer.from(content));
  }
  return changes;
}

/** Where the layout is unknown or only assumed, no harness's frontmatter is demanded. */
function reviewWrite(tree: Tree, changes: Changes, options: Options): Review {
  const after = overlay(tree, changes);
  const review = (more?: Options): Review => reviewOf(after, tree, "refuse", withOurRules({ ...options, ...more }));
  const detected = unlessNoMemory(review) ?? review({ fallback: "plain" });
  const { layout, certainty } = detected.change.after.config;
  return certainty === "assumed" ? review({ layout: { ...layout, frontmatter: undefined } }) : detected;
}

export function reasonsOf(
  memory: Memory,
  detections: readonly Detection[],
  wording: (detection: Detection) => string,
): [reasons: Reason[], total: number] {
  const reasons = detections.slice(0, MAX_REASONS).map((detection) => ({
    text: clip(printable(mask(`${wording(detection)}.`, memory)), MAX_REASON),
    line: detection.problem.start === undefined ? undefined : detection.finding().line,
  }));
  return [reasons, detections.length];
}

function verdictOn(dir: string, review: Review, changes: Changes, { by }: GuardOptions): Verdict {
  const { after } = review.change;
  const { faults, losses } = judgeWrite(review);
  if (faults.length > 0) {
    const wording = ({ problem }: Detection): string => problem.beforeWrite ?? `${problem.message}. ${problem.hint}`;
    return refusedWrite(...reasonsOf(after, faults, wording));
  }
  // The same write is another attempt once the file has changed, or when another conversation sends it.
  const attempt = Array.from(changes, ([path, bytes]) => [path, statOf(dir, path)?.mtimeMs, bytes?.toString("latin1")]);
  if (losses.length === 0 || !isFirstRefusal(dir, [by?.session, attempt])) return ALLOWED;
  return refusedRewrite(...reasonsOf(after, losses, ({ problem }) => problem.message));
}

/** The judgement on the whole memory, which knows what git ignores and every secret to mask. */
function judgeInFull(dir: string, changes: Changes, options: GuardOptions): Verdict {
  const workspace = openWorkspace(dir);
  const open = (more?: Options): Memory => openFolder(workspace, { ...openOptionsOf(options), ...more });
  const memory = unlessNoMemory(open) ?? open({ fallback: "plain" });
  const counts = (path: string): boolean =>
    memory.has(path) ||
    SETTINGS_FILES.includes(path) ||
    !memory.isIgnoredByGit(path) ||
    (memory.layout.takesEffect === "write" && memory.isNote(path));
  const counted = new Map([...changes].filter(([path]) => counts(path)));
  const review = reviewWrite(treeOf(memory), counted, openOptionsOf(options));
  const job = (): Verdict => verdictOn(dir, review, counted, options);
  return withFolderCache(workspace, review.change.after, job, { readOnly: true });
}

function judgeWrites(folder: string, writes: readonly Write[], options: GuardOptions): Verdict {
  const changes = changesOf(folder, writes);
  if (changes.size === 0) return ALLOWED;
  const dir = realPath(resolve(folder));
  const { tree } = treeNear(dir, [...changes.keys()], options.layout);
  const review = reviewWrite(tree, changes, openOptionsOf(options));
  if (!existsSync(dir)) return verdictOn(dir, review, changes, options);
  // Nearly every write is cleared by the files near it.
  const { faults, losses } = judgeWrite(review);
  return faults.length + losses.length > 0 ? judgeInFull(dir, changes, options) : ALLOWED;
}

/** A guard that cannot run must not stop the agent. */
export function failingOpen(judge: () => Verdict): Verdict {
  try {
    return judge();
  } catch {
    return ALLOWED;
  }
}

/** Says whether a write to a memory should go ahead. Give the writes of one tool call together, as a list. */
export const guard = (dir: string, write: Write | readonly Write[], options: GuardOptions = {}): Verdict =>
  failingOpen(() => judgeWrites(dir, [write].flat(), options));
