import { planRepairs } from "../edit/plan.js";
import { writePlan } from "../edit/write.js";
import type { Detection } from "../engine/detection.js";
import { judge } from "../engine/judge.js";
import { mask, namedList } from "../engine/mask.js";
import { commitFiles, committableByPath } from "../git/commit.js";
import type { LayoutName } from "../layouts/index.js";
import { Change } from "../memory/change.js";
import { Memory, treeOf } from "../memory/memory.js";
import { partlyChanged } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { messageOf } from "../util/errors.js";
import { clip, count, printable } from "../util/text.js";
import { openPending } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import type { Item } from "./item.js";

const MESSAGE = `Auto-commit memory that the agent left uncommitted

memfs-doctor made this commit (remind --auto-commit), after the agent had ignored its reminder for three turns.`;

/** What stops a commit of these paths. No setting lets a secret or a rewrite be committed without a decision. */
function objections({ before, after }: Change, paths: readonly string[]): Detection[] {
  const rules = { ...after.settings.rules, secret: "block", rewrite: "block" } as const;
  const config = { ...after.config, settings: { ...after.settings, rules, isIgnored: () => false } };
  const candidate = partlyChanged(treeOf(before), treeOf(after), paths);
  const change = new Change(new Memory(treeOf(before), config), new Memory(candidate, config));
  return judge({ change, settingsChange: "refuse" }).filter(
    ({ level, rule, problem }) =>
      level === "block" && (rule.id === "secret" || rule.id === "rewrite" || !after.settings.isIgnored(problem.path)),
  );
}

/** Leaving one file out can spoil another, as when text had moved into it; so this repeats until the rest is sound. */
function safePaths(change: Change, paths: readonly string[]): string[] {
  const found = paths.length > 0 ? objections(change, paths) : [];
  if (found.length === 0) return [...paths];
  const blamed = new Set(found.flatMap(({ problem }) => [problem.path, ...(problem.involves ?? [])]));
  const rest = paths.filter((path) => !blamed.has(path));
  return rest.length < paths.length ? safePaths(change, rest) : [];
}

const report = (paths: string[], heading: string): Item => ({
  kind: "auto-commit",
  paths,
  keys: [digest(`${Date.now()}${heading}`)],
  heading,
  details: [],
});

/** Repairs the files that the agent has ignored, and commits those that are safe to commit. Returns what to tell the agent. */
export function autoCommit(workspace: Workspace, layout: LayoutName, ignored: readonly string[]): Item | undefined {
  const pending = openPending(workspace, { layout });
  const plan = planRepairs(pending.after, new Set(ignored));
  const { written } = writePlan(workspace.dir, plan);
  const repaired = written.length > 0 ? openWorkspace(workspace.dir) : workspace;
  if (!repaired.git) return undefined;

  const { repository, status } = repaired.git;
  const change = openPending(repaired, { layout });
  const due = new Set([...ignored, ...written]);
  const isDue = (path: string): boolean => due.has(path) && change.after.modeOf(path) !== "submodule";
  const paths = safePaths(
    change,
    unique(committableByPath(repository.dir, status.uncommitted).map(({ path }) => path)).filter(isDue),
  );
  if (paths.length === 0) return undefined;
  const safe = new Set(paths);
  try {
    commitFiles(
      repository,
      status.uncommitted.filter(({ path }) => safe.has(path)),
      MESSAGE,
    );
  } catch (error) {
    return {
      ...report([], `MEMORY AUTO-COMMIT FAILED: ${clip(printable(mask(messageOf(error), change.after)), 200)}`),
      keys: [digest(`failed ${status.head}`)],
    };
  }
  const repairs = plan.fixed.length > 0 ? `, after ${count(plan.fixed.length, "repair")}` : "";
  return report(
    paths,
    `MEMORY AUTO-COMMITTED for you${repairs}: ${namedList(paths, change.after)}. Commit your own edits from now on.`,
  );
}
