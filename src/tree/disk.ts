import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  type Stats,
} from "node:fs";
import { oncePerKey } from "../util/collections.js";
import { DoctorError, unlessMissing } from "../util/errors.js";
import { decodeName, diskPath } from "../util/names.js";
import { ancestorsOf, inside } from "../util/paths.js";
import { isWindows } from "../util/system.js";
import { digits, shown } from "../util/text.js";
import type { Origin } from "./origin.js";
import {
  type Content,
  type Entry,
  isRegular,
  MAX_FILE_BYTES,
  type Mode,
  NO_CONTENT,
  SNIFF_BYTES,
  type Tree,
} from "./tree.js";

const MAX_FOLDER_FILES = 200_000;

export const statOf = (dir: string, path: string): Stats | undefined =>
  unlessMissing(() => lstatSync(diskPath(dir, path)));

export function modeOnDisk(file: Stats | Dirent<Buffer>): Mode {
  if (file.isFile()) return "mode" in file && file.mode & 0o100 ? "executable" : "file";
  if (file.isSymbolicLink()) return "symlink";
  return file.isDirectory() ? "submodule" : "special";
}

/** Never follows a symlink, and never waits on a pipe. */
export function readFromDisk(dir: string, path: string, target?: string): Content | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = unlessMissing(() => openSync(target ?? diskPath(dir, path), flags));
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return NO_CONTENT;
    const buffer = Buffer.allocUnsafe(stats.size > MAX_FILE_BYTES ? SNIFF_BYTES : stats.size);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    return { bytes, size: stats.size > MAX_FILE_BYTES ? stats.size : bytes.length };
  } finally {
    closeSync(descriptor);
  }
}

/** The files in a folder of the memory, at any depth. `isSkipped` is asked of each folder, with a final slash. */
export function listFolder(dir: string, start = "", isSkipped?: (folder: string) => boolean): Map<string, Entry> {
  const files = new Map<string, Entry>();
  const folders = [start];
  for (const folder of folders) {
    for (const file of readdirSync(diskPath(dir, folder), { withFileTypes: true, encoding: "buffer" })) {
      const name = decodeName(file.name);
      if (name === ".git" || name === "node_modules" || isSkipped?.(`${inside(folder, name)}/`)) continue;
      if (file.isDirectory()) folders.push(inside(folder, name));
      else files.set(inside(folder, name), { mode: modeOnDisk(file) });
    }
    if (files.size + folders.length > MAX_FOLDER_FILES) {
      throw new DoctorError(`${shown(dir)} has over ${digits(MAX_FOLDER_FILES)} files. Name the memory's own folder`);
    }
  }
  return files;
}

/** On a folder, Windows uses the read-only mark for other things, such as a custom icon. */
const allowsWriting = (stats: Stats): boolean => (stats.mode & 0o200) !== 0 || (isWindows && stats.isDirectory());

/** False through a symlink, for a file without write permission, and over a file that the tree does not list. */
export function isWritable(
  dir: string,
  path: string,
  listed: boolean,
  stat = (each: string) => statOf(dir, each),
): boolean {
  if (!path.isWellFormed()) return false;
  const folders = [...ancestorsOf(path), "."].flatMap((folder) => stat(folder) ?? []);
  if (!folders.every((stats) => stats.isDirectory()) || !folders.slice(0, 1).every(allowsWriting)) return false;
  const stats = stat(path);
  return listed ? stats?.isFile() === true && allowsWriting(stats) : !stats;
}

/**
 * Nothing for a file that changed so shortly before the tree was `listed`, or since, that what is read of it could
 * differ from what its times stand for.
 */
function stampOnDisk(dir: string, path: string, listed: number): string | undefined {
  const stats = statOf(dir, path);
  if (!stats) return undefined;
  const { ctimeMs, mtimeMs, size, ino } = stats;
  const tick = ctimeMs % 1000 === 0 ? 2000 : isWindows ? 20 : 10;
  // Small whole numbers become text several times faster.
  return ctimeMs < listed - tick ? `${ctimeMs & 0x3fffffff}.${(mtimeMs ^ ino) & 0x3fffffff}.${size}` : undefined;
}

/** By the folders' lists, since not every disk numbers its files. */
function isOneOnDisk(dir: string, path: string, twin: string): boolean {
  const [names, others] = [path.split("/"), twin.split("/")];
  const holdsBoth = (name: string, depth: number): boolean => {
    if (name === others[depth]) return false;
    const listed = readdirSync(diskPath(dir, names.slice(0, depth).join("/")));
    return listed.includes(name) && listed.includes(others[depth] as string);
  };
  return !!statOf(dir, path) && !!statOf(dir, twin) && !names.some(holdsBoth);
}

export function diskTree(files: ReadonlyMap<string, Entry>, origin: Origin): Tree {
  const { dir, head } = origin;
  const listed = Date.now();
  const stat = oncePerKey((path) => statOf(dir, path));
  return {
    files,
    origin: {
      ...origin,
      isWritable: (path) => isWritable(dir, path, files.has(path), stat),
      isOneOnDisk: (path, twin) => isOneOnDisk(dir, path, twin),
    },
    read(path) {
      if (!isRegular(files.get(path))) return NO_CONTENT;
      // A sparse checkout leaves committed files off the disk.
      return readFromDisk(dir, path, files.get(path)?.target) ?? head?.read(path) ?? NO_CONTENT;
    },
    // Not git's id: git does not look at a file that is marked as unchanged, and a filter can hide a change.
    stamp: oncePerKey((path) => stampOnDisk(dir, path, listed)),
  };
}
