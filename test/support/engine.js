import { planRepairs } from "../../src/edit/plan.js";
import { lint, memoryTree } from "../../src/index.js";
import { WORK_TREE } from "../../src/tree/capabilities.js";
import { openTree } from "../../src/workspace/open.js";
import { HEALTHY } from "./folder.js";

/** A tree in memory. `null` leaves a path out, and a text `-> target` is a symlink. */
export function treeOf(files) {
  const present = Object.entries(files).filter(([, content]) => content !== null);
  const tree = memoryTree(Object.fromEntries(present));
  for (const [path, content] of present) if (content.startsWith?.("-> ")) tree.files.set(path, { mode: "symlink" });
  return tree;
}

export const brief = ({ findings }) => findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`);

/** The findings of a healthy memory with these files laid over it. */
export const findings = (files, layout = "letta", base = HEALTHY) =>
  lint(treeOf({ ...base, ...files }), undefined, { layout }).findings;

export const found = (...args) => brief({ findings: findings(...args) });

/** What a commit of `change` onto `files` answers for. */
export const judged = (files, change, options) =>
  lint(treeOf({ ...files, ...change }), treeOf(files), { asCommit: true, ...options });

/** The files after every repair. */
export function repaired(files, { layout = "letta", head } = {}) {
  const tree = {
    ...treeOf(files),
    origin: { dir: "memory", ...WORK_TREE.is({ head: head && treeOf(head), commitsLf: () => false }) },
  };
  const { repaired: memory } = planRepairs(openTree(tree, { layout }));
  return Object.fromEntries(memory.paths.map((path) => [path, memory.document(path)?.bytes.toString() ?? files[path]]));
}
