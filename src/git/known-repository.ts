import { resolve } from "node:path";
import { readingEnvironment } from "./git.js";
import type { Repository } from "./repository.js";

/** A repository whose places are known, so that git need not be asked. `cwd` is the top of its work tree. */
export function knownRepository(cwd: string, prefix: string, commonDir: string, gitDir = commonDir): Repository {
  return { cwd, env: readingEnvironment(), dir: resolve(cwd, prefix), prefix, gitDir, commonDir, bare: false };
}
