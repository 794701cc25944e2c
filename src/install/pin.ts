import { join } from "node:path";
import type { Repository } from "../git/repository.js";
import { digest } from "../util/digest.js";
import { ensureFile } from "../util/files.js";
import { dataHome } from "../util/homes.js";

/** The file in which `init` and `install` record a memory's layout, so that no later change makes it another. */
export const pinFile = (dir: string, repository: Repository | undefined): string =>
  repository
    ? join(repository.commonDir, "memfs-doctor", "layouts", repository.prefix, ".layout")
    : join(dataHome(), "layouts", digest(dir));

/** Says whether that changed anything. */
export const pinLayout = (dir: string, repository: Repository | undefined, name: string): boolean =>
  ensureFile(pinFile(dir, repository), name);
