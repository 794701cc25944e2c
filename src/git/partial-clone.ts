import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../util/errors.js";
import type { Repository } from "./repository.js";

/** Whether git fetches old files from a remote as they are read. */
export const isPartialClone = ({ commonDir }: Repository): boolean =>
  unlessMissing(() => readdirSync(join(commonDir, "objects/pack")))?.some((name) => name.endsWith(".promisor")) ??
  false;
