import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessMissing } from "../util/errors.js";

/** A folder's path without symlinks, as it was or will be if it does not exist. */
export function realFolder(folder: string): string {
  const dir = resolve(folder);
  const real = unlessMissing(() => realpathSync.native(dir));
  return real ?? (dirname(dir) === dir ? dir : join(realFolder(dirname(dir)), basename(dir)));
}
