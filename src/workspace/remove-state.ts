import { rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Repository } from "../git/repository.js";
import { namesIn } from "../harness/folders.js";
import { unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { statePath } from "./store.js";

/** Deletes a memory's caches and the reminder's state, which can quote its notes. */
export function removeState(dir: string, repository: Repository | undefined): void {
  for (const prefix of unique([repository, undefined]).map((each) => statePath("", dir, each))) {
    const folder = dirname(prefix);
    for (const name of namesIn(folder).filter((each) => each.startsWith(basename(prefix))))
      rmSync(join(folder, name), { recursive: true, force: true });
    // This fails while another memory has files there.
    orNothing(() => rmdirSync(folder));
  }
}
