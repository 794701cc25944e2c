import { join } from "node:path";
import { SETTINGS_FILES } from "../config/config.js";
import type { Tree } from "../tree/tree.js";
import { readIfPresent } from "../util/files.js";
import { HOME } from "./hook-paths.js";

/** The settings files, by object id, whose change the hook last let through with the person's approval. */
export const approvalsIn = (commonDir: string): string => join(commonDir, HOME, "approved");

/** A deleted file has no id, and goes by its path. */
export const approvalKey = (tree: Tree, path: string): string => tree.files.get(path)?.id ?? path;

export const approvalOf = (tree: Tree): string => SETTINGS_FILES.map((path) => approvalKey(tree, path)).join("\n");

/** Whether a tree has the settings that the hook last let through with the person's approval. */
export const wasApproved = (commonDir: string, tree: Tree): boolean =>
  readIfPresent(approvalsIn(commonDir)) === approvalOf(tree);
