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
import { DoctorError, unlessMissing } from "../util/errors.js";
import { decodeName, diskPath } from "../util/names.js";
import { ancestorsOf, inside } from "../util/paths.js";
import { digits, shown } from "../util/text.js";
import { type Content, type Entry, MAX_FILE_BYTES, type Mode, NO_CONTENT, SNIFF_BYTES } from "./tree.js";

const MAX_FOLDER_FILES = 200_000;

export const statOf = (dir: string, path: string): Stats | undefined =>
  unlessMissing(() => lstatSync(diskPath(dir, path)));

export function modeOnDisk(file: Stats | Dirent<Buffer>): Mode {
  if (file.isFile()) return "mode" in file && file.mode & 0o100 ? "executable" : "file";
  if (file.isSymbolicLink()) return "symlink";
  return file.isDirectory() ? "submodule" : "special";
}

/** Never follows a symlink, and never waits on a pipe. */
export function readFromDisk(dir: string, path: string): Content | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = unlessMissing(() => openSync(diskPath(dir, path), flags));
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

/** The files of a folder that git does not track. */
export function listFolder(dir: string): Map<string, Entry> {
  const files = new Map<string, Entry>();
  const folders = [""];
  for (const folder of folders) {
    for (const file of readdirSync(diskPath(dir, folder), { withFileTypes: true, encoding: "buffer" })) {
      const name = decodeName(file.name);
      if (name === ".git" || name === "node_modules") continue;
      if (file.isDirectory()) folders.push(inside(folder, name));
      else files.set(inside(folder, name), { mode: modeOnDisk(file) });
    }
    if (files.size + folders.length > MAX_FOLDER_FILES) {
      throw new DoctorError(`${shown(dir)} has over ${digits(MAX_FOLDER_FILES)} files. Name the memory's own folder`);
    }
  }
  return files;
}

/** False through a symlink, for a file without write permission, and over a file that the tree does not list. */
export function isWritable(dir: string, path: string, listed: boolean): boolean {
  if (!path.isWellFormed()) return false;
  const allowsWriting = (stats: Stats): boolean => (stats.mode & 0o200) !== 0;
  const folders = [...ancestorsOf(path), "."].flatMap((folder) => statOf(dir, folder) ?? []);
  if (!folders.every((stats) => stats.isDirectory()) || !folders.slice(0, 1).every(allowsWriting)) return false;
  const stats = statOf(dir, path);
  return listed ? stats?.isFile() === true && allowsWriting(stats) : !stats;
}
