import { simpleGit } from "simple-git";
import { changesIn, type PastChange } from "./history.js";
import type { Repository } from "./repository.js";

export interface Timeline {
  /** Oldest first, along the first parents. */
  changes: PastChange[];
  /** The day of each commit, as YYYY-MM-DD. */
  days: Map<string, string>;
}

export async function readTimeline(repository: Repository): Promise<Timeline> {
  const git = simpleGit({ baseDir: repository.cwd });
  const { all } = await git.log({
    format: { id: "%H", day: "%cs" },
    "--first-parent": null,
    "--no-show-signature": null,
  });
  return {
    changes: changesIn(repository, ["--first-parent", "-m", "--reverse", "HEAD"]),
    days: new Map(all.map(({ id, day }) => [id, day])),
  };
}
