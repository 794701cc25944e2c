import { isWritable, listFolder, modeOnDisk, readFromDisk, statOf } from "../tree/disk.js";
import { type Entry, isRegular, NO_CONTENT, type Place, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { gitAnswer, gitFields } from "./git.js";
import { placeIn } from "./origin.js";
import { findRepository, memoryPathspec, type Repository, requireFolder } from "./repository.js";
import { readStatus, type Status } from "./status.js";
import { commitTree } from "./trees.js";

/** A memory's folder as it is now. */
export interface Workspace {
  dir: string;
  git?: { repository: Repository; status: Status };
  /** Listed on first use, since a reminder often needs only the status. */
  tree(): Tree;
}

function diskTree(files: ReadonlyMap<string, Entry>, place: Place): Tree {
  return {
    files,
    place: { ...place, writable: (path) => isWritable(place.dir, path, files.has(path)) },
    read(path) {
      if (!isRegular(files.get(path))) return NO_CONTENT;
      // A sparse checkout leaves committed files off the disk.
      return readFromDisk(place.dir, path) ?? place.head?.read(path) ?? NO_CONTENT;
    },
  };
}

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
function trackedTree(repository: Repository, status: Status): Tree {
  const head = status.head ? commitTree(repository, status.head) : undefined;
  const files = new Map(head?.files);
  for (const { path, code, mode } of status.uncommitted) {
    const stats = code === "??" || mode ? statOf(repository.dir, path) : undefined;
    // Git knows when the file system's executable bit or symlinks mean nothing.
    if (stats) files.set(path, { mode: (stats.isFile() && mode) || modeOnDisk(stats) });
    else files.delete(path);
  }
  const converted = once(() => convertedFiles(repository));
  const place = placeIn(repository, status.head, ["ls-files", "-zco", "--exclude-standard"]);
  return diskTree(files, { ...place, head, commitsLf: (path) => converted().has(path) });
}

export function openWorkspace(folder: string): Workspace {
  const dir = requireFolder(folder);
  const repository = findRepository(dir);
  if (!repository) return { dir, tree: once(() => diskTree(listFolder(dir), { dir })) };
  if (repository.bare) throw new DoctorError(`${shown(dir)} has no work tree. Use: memfs-doctor check --ref HEAD`);
  const status = readStatus(repository);
  return { dir, git: { repository, status }, tree: once(() => trackedTree(repository, status)) };
}
