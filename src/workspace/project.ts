import { findProject, projectIn } from "../git/project.js";
import type { Repository } from "../git/repository.js";
import { projectOf } from "../harness/memories.js";
import type { Project } from "../tree/project.js";
import type { Tree } from "../tree/tree.js";

/** The project that a harness keeps this memory for, or else the repository around it. */
export function projectAround(tree: Tree, dir: string, repository: Repository | undefined): Project | undefined {
  const own = projectOf(dir);
  if (own && own.dir !== repository?.cwd) return own.gone ? undefined : findProject(own.dir);
  const head = tree.origin?.history?.()?.latest;
  return repository ? (head ? projectIn(repository, head, true) : undefined) : findProject(dir);
}
