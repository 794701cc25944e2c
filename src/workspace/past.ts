import type { Past } from "../engine/past-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { messagesIn } from "../git/messages.js";
import type { Repository } from "../git/repository.js";

/** The commits that `range` names to `git log`, ready to be searched. */
export function pastOf(
  repository: Repository,
  range: readonly string[],
  onProgress?: (done: number, total: number) => void,
): Past {
  return {
    changes: changesIn(repository, [...EVERY_VERSION, ...range]),
    messages: messagesIn(repository, range),
    *read(ids) {
      let done = 0;
      for (const blob of readBlobs(repository, ids)) {
        onProgress?.(++done, ids.length);
        yield blob;
      }
    },
  };
}
