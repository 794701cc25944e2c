import { type Content, contentOf, MAX_FILE_BYTES, SNIFF_BYTES } from "../tree/tree.js";
import { oncePer } from "../util/collections.js";
import { codeOf, DoctorError } from "../util/errors.js";
import { type GitContext, git, gitFailure, tryGit } from "./git.js";

// Git is stopped after this much and asked again for the rest, so that a huge blob is never held whole.
const BATCH_BYTES = 2 * MAX_FILE_BYTES;

export class MissingObject extends DoctorError {}

/** The complete answers in `cat-file --batch` output, which may be cut off anywhere. */
export function parseBatch(output: Buffer): Content[] {
  const contents: Content[] = [];
  for (let position = 0; position < output.length; ) {
    const start = output.indexOf(10, position) + 1;
    if (start === 0) break;
    const [id, type, length] = output.toString("latin1", position, start - 1).split(" ");
    if (type !== "blob") throw new MissingObject(`git cannot read the object ${id}. Run git fsck, or git fetch`);
    const size = Number(length);
    position = start + size + 1;
    if (position <= output.length) contents.push(contentOf(output.subarray(start, position - 1)));
    else if (size > MAX_FILE_BYTES && start + SNIFF_BYTES <= output.length) {
      contents.push({ bytes: Buffer.from(output.subarray(start, start + SNIFF_BYTES)), size });
    }
  }
  return contents;
}

export function* readBlobs(context: GitContext, ids: readonly string[]): Generator<[id: string, content: Content]> {
  const args = ["cat-file", "--batch", "--buffer"];
  for (let done = 0; done < ids.length; ) {
    const result = tryGit(context, args, { input: `${ids.slice(done).join("\n")}\n`, maxBuffer: BATCH_BYTES });
    const contents = parseBatch(result.stdout);
    const stopped = codeOf(result.error) === "ENOBUFS";
    if (contents.length === 0 || (result.status !== 0 && !stopped)) throw gitFailure(args, result);
    for (const content of contents) yield [ids[done++] as string, content];
  }
}

export const presentAmong = (context: GitContext, ids: readonly string[]): string[] =>
  git(context, ["cat-file", "--batch-check"], { input: `${ids.join("\n")}\n` })
    .toString()
    .match(/^\w+(?= blob )/gm) ?? [];

interface BlobStore {
  /** Notes ids to fetch together with the next one that is needed. */
  want(ids: Iterable<string>): void;
  has(id: string): boolean;
  get(id: string): Content;
}

/** One store for all trees of a repository, so that one git call serves a change and its base. */
export const blobStore = oncePer((context: GitContext): BlobStore => {
  const blobs = new Map<string, Content>();
  const wanted = new Set<string>();
  function fetch(ids: readonly string[]): void {
    for (const [id, content] of readBlobs(context, ids)) blobs.set(id, content);
  }
  return {
    want(ids) {
      for (const id of ids) if (!blobs.has(id)) wanted.add(id);
    },
    has: (id) => blobs.has(id),
    get(id) {
      if (blobs.has(id)) return blobs.get(id) as Content;
      const ids = [...wanted.add(id)];
      wanted.clear();
      try {
        fetch(ids);
      } catch (error) {
        // One blob that is missing must not cost the others.
        if (error instanceof MissingObject) fetch(presentAmong(context, ids));
        if (!blobs.has(id)) throw error;
      }
      return blobs.get(id) as Content;
    },
  };
});
