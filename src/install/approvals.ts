import { SETTINGS_FILES } from "../config/config.js";
import type { Tree } from "../tree/tree.js";
import { readIfPresent } from "../util/files.js";
import { approvalKey, approvalsIn } from "./hook-paths.js";

export const approvalOf = (tree: Tree): string => SETTINGS_FILES.map((path) => approvalKey(tree, path)).join("\n");

/** Whether a tree has the settings that the hook last let through with the person's approval. */
export const wasApproved = (commonDir: string, tree: Tree): boolean =>
  readIfPresent(approvalsIn(commonDir)) === approvalOf(tree);
