import { existsSync, realpathSync } from "node:fs";
import type { Owner } from "../tree/origin.js";
import { claudeMemories, lettaMemories } from "./homes.js";

/** The harness that keeps its memory in a folder, and the caps that the user has given it. */
export function ownerOf(dir: string): Owner | undefined {
  const isHere = (each: string): boolean => existsSync(each) && realpathSync(each) === dir;
  if (lettaMemories().some(isHere)) return { harness: "letta" };
  return claudeMemories().some(isHere) ? { harness: "claude" } : undefined;
}
