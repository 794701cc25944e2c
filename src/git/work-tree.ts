import { HISTORY, IN_REPOSITORY, WORK_TREE } from "../tree/capabilities.js";
import { diskTree, listFolder, modeOnDisk, stampOnDisk, statOf } from "../tree/disk.js";
import type { Entry, Tree, Watch } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { blobId, digest } from "../util/digest.js";
import { ancestorsOf, isMarkdown, isVendored } from "../util/paths.js";
import { gitAnswer, gitFields } from "./git.js";
import { inRepository } from "./origin.js";
import { memoryPathspec, type Repository } from "./repository.js";
import type { Status } from "./status.js";
import { pathsOf } from "./status.js";
import { treeAt } from "./trees.js";

/** The files whose line ends git converts on the way in, by the rules of gitattributes(5). */
function convertedFiles(repository: Repository): Set<string> {
  const setting = gitAnswer(repository, ["config", "--type=bool-or-str", "core.autocrlf"]);
  const listing = gitFields(repository, [
    "ls-files",
    "-zco",
    "--eol",
    "--exclude-standard",
    ...memoryPathspec(repository),
  ]);
  const converted = new Set<string>();
  for (const field of listing) {
    const facts = field.slice(0, field.indexOf("\t"));
    const automatic = facts.includes("attr/text=auto") || (/attr\/ *$/.test(facts) && setting && setting !== "false");
    if (automatic ? !/^i\/(crlf|mixed)|w\/-text/.test(facts) : facts.includes("attr/text")) {
      converted.add(field.slice(facts.length + 1 + repository.prefix.length));
    }
  }
  return converted;
}

/** For fewer files, asking git which it watches costs more than taking the times of them all. */
const MIN_WATCHED = 500;

/**
 * Git's status has just compared every file's times with those in its index. While that index stays the same, a file
 * that the status does not name has not changed, unless git was told not to look or a filter can hide the change.
 */
function watchOf(repository: Repository, status: Status, head: Tree, listed: number): Omit<Watch, "paths"> | undefined {
  const { env, gitDir, prefix } = repository;
  const stamp = head.files.size >= MIN_WATCHED && !env.GIT_INDEX_FILE && stampOnDisk(listed, gitDir, "index");
  function unwatched(): string[] {
    const unfiltered = `:(literal,attr:!filter !ident)${prefix}`;
    const tagged = new Set(gitFields(repository, ["ls-files", "-zv", "--", unfiltered]));
    return [...head.files.keys()].filter((path) => !tagged.has(`H ${prefix}${path}`));
  }
  const missing = status.uncommitted.filter(({ code, mode }) => !mode && code !== "??");
  return stamp ? { key: digest([stamp, status.head, ...pathsOf(missing)].join()), unwatched } : undefined;
}

/** Git calls a file modified if its size has changed, even where only line ends did that it would convert. */
function committedAs(id: string, commitsLf: () => boolean): Entry["committed"] {
  // Hashing a file costs less than asking git for the committed one.
  const hasId = (bytes: Buffer): boolean => blobId(bytes, id.length > 40 ? "sha256" : "sha1") === id;
  const withLf = (bytes: Buffer): Buffer => Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return { id, matches: (bytes) => hasId(bytes) || (bytes.includes("\r\n") && hasId(withLf(bytes)) && commitsLf()) };
}

/** HEAD with the uncommitted paths laid over it, so unchanged files keep their ids and ignored files stay out. */
export function trackedTree(repository: Repository, status: Status, listed: number): Tree {
  const head = status.head ? treeAt(repository, status.head) : undefined;
  const files = new Map(head?.files);
  const converted = once(() => convertedFiles(repository));
  for (const { path, code, mode, committedId } of status.uncommitted) {
    const stats = code === "??" || mode ? statOf(repository.dir, path) : undefined;
    const committed = committedId ? committedAs(committedId, () => converted().has(path)) : undefined;
    // Git knows when the file system's executable bit or symlinks mean nothing.
    if (stats) files.set(path, { mode: (stats.isFile() && mode) || modeOnDisk(stats), committed });
    else files.delete(path);
  }
  const watch = head && watchOf(repository, status, head, listed);
  const inGit = inRepository(repository, diskTree(files, { dir: repository.dir }), [
    "ls-files",
    "-zco",
    "--exclude-standard",
  ]);
  // Git's word on what is there covers the user's own rules too.
  const ignored = new Set(status.ignored.map((path) => path.replace(/\/$/, "")));
  return diskTree(files, {
    dir: repository.dir,
    ...HISTORY.is(HISTORY.of(head)),
    ...WORK_TREE.is({ head, listed, watch, commitsLf: (path) => converted().has(path) }),
    ...IN_REPOSITORY.is({
      ...inGit,
      isIgnored: (path) => [path, ...ancestorsOf(path)].some((each) => ignored.has(each)) || inGit.isIgnored(path),
      ignoreRules: () => [status.ignored, inGit.ignoreRules()],
    }),
  });
}

/** The Markdown on disk that git ignores, and the symlinks that may lead to more. */
export function ignoredMarkdown({ dir }: Repository, { ignored }: Status): [path: string, entry: Entry][] {
  const filesAt = (path: string): [string, Entry][] => {
    if (path.endsWith("/")) return [...listFolder(dir, path.slice(0, -1), isVendored)];
    const stats = isMarkdown(path) || !path.includes(".") ? statOf(dir, path) : undefined;
    return stats ? [[path, { mode: modeOnDisk(stats) }]] : [];
  };
  return ignored
    .filter((path) => !isVendored(path))
    .flatMap(filesAt)
    .filter(([path, { mode }]) => isMarkdown(path) || mode === "symlink");
}
