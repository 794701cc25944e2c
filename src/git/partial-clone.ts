import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../util/errors.js";
import { gitAnswer } from "./git.js";
import type { Repository } from "./repository.js";

/** Whether git fetches old files from a remote as they are read. */
export function isPartialClone(repository: Repository): boolean {
  const packs = unlessMissing(() => readdirSync(join(repository.commonDir, "objects/pack"))) ?? [];
  if (!packs.some((name) => name.endsWith(".promisor"))) return false;
  return gitAnswer(repository, ["config", "--get-regexp", "^remote\\..*\\.url$"]) !== undefined;
}
