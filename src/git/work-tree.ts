import { HISTORY, IN_REPOSITORY, WORK_TREE } from "../tree/capabilities.js";
import { diskTree, listFolder, modeOnDisk, statOf } from "../tree/disk.js";
import type { Entry, Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { ancestorsOf, isMarkdown, isVendored } from "../util/paths.js";
import { gitAnswer, gitFields } from "./git.js";
import { inRepository } from "./origin.js";
import { memoryPathspec, type Repository } from "./repository.js";
import type { Status } from "./status.js";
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

/** HEAD with the uncommitted paths laid over it, so unchanged files keep their ids and ignored files stay out. */
export function trackedTree(repository: Repository, status: Status): Tree {
  const head = status.head ? treeAt(repository, status.head) : undefined;
  const files = new Map(head?.files);
  for (const { path, code, mode } of status.uncommitted) {
    const stats = code === "??" || mode ? statOf(repository.dir, path) : undefined;
    // Git knows when the file system's executable bit or symlinks mean nothing.
    if (stats) files.set(path, { mode: (stats.isFile() && mode) || modeOnDisk(stats) });
    else files.delete(path);
  }
  const converted = once(() => convertedFiles(repository));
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
    ...WORK_TREE.is({ head, commitsLf: (path) => converted().has(path) }),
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
