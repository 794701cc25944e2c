import { DoctorError } from "../util/errors.js";
import { parseMoment, SINCE_FORMS } from "../util/moment.js";
import { shown } from "../util/text.js";
import { git } from "./git.js";
import { DEEPEN, findCommit, isShallow, mergeBase, type Repository, requireCommit } from "./repository.js";

/**
 * The commit after which the change named by `--since` begins: nothing if it is the whole history. What another branch
 * has gained meanwhile is not the change's doing.
 */
export function commitBefore(repository: Repository, since: string, tip: string | undefined): string | undefined {
  const missing = (): DoctorError => new DoctorError(`the history back to ${shown(since)} is missing${DEEPEN}`);
  const time = findCommit(repository, since) ? undefined : parseMoment(since);
  if (time !== undefined) {
    const older = [`--min-age=${Math.ceil(time / 1000) - 1}`, "--first-parent", "-1"];
    const commit =
      tip &&
      git(repository, ["rev-list", ...older, tip, "--"])
        .toString()
        .trim();
    if (!commit && isShallow(repository)) throw missing();
    return commit || undefined;
  }
  const commit = requireCommit(repository, since, `. ${SINCE_FORMS}`);
  const fork = tip && mergeBase(repository, commit, tip);
  if (tip && !fork && isShallow(repository)) throw missing();
  return fork || commit;
}
