import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  type Stats,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { oncePerKey } from "../util/collections.js";
import { debug } from "../util/debug.js";
import { DoctorError, orNothing, unlessMissing } from "../util/errors.js";
import { decodeName, diskPath } from "../util/names.js";
import { ancestorsOf, inside, isMarkdown, isVendored } from "../util/paths.js";
import { realPath, wayDown } from "../util/real-path.js";
import { isWindows } from "../util/system.js";
import { digits, shown } from "../util/text.js";
import { LINKS, ON_DISK, WORK_TREE } from "./capabilities.js";
import type { Origin } from "./tree.js";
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
export function readFromDisk(dir: string, path: string): Content | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = unlessMissing(() => openSync(diskPath(dir, path), flags));
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return NO_CONTENT;
    debug(() => `read a file of ${stats.size} bytes`);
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
export function stampOnDisk(listed: number, dir: string, path: string): string | undefined {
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

/** Where a path of a tree lies on disk, as a folder and the way from it. */
export function placeOnDisk(tree: Pick<Tree, "origin">, path: string): [dir: string, path: string] {
  for (const [link, target] of LINKS.of(tree) ?? []) {
    if (`${path}/`.startsWith(`${link}/`)) return [dirname(target), basename(target) + path.slice(link.length)];
  }
  return [tree.origin?.dir ?? "", path];
}

function withoutId(files: ReadonlyMap<string, Entry>): string[] {
  const paths: string[] = [];
  files.forEach(({ id }, path) => void (id || paths.push(path)));
  return paths;
}

export function diskTree(files: ReadonlyMap<string, Entry>, origin: Origin): Tree {
  const [{ dir }, links] = [origin, LINKS.of({ origin })];
  const { head, watch, listed = Date.now() } = WORK_TREE.of({ origin }) ?? {};
  const place = (path: string): [string, string] => placeOnDisk({ origin }, path);
  const statIn = oncePerKey((folder) => oncePerKey((path) => statOf(folder, path)));
  const onDisk = ON_DISK.is({
    isWritable(path) {
      const [folder, way] = place(path);
      return isWritable(folder, way, files.has(path), statIn(folder));
    },
    isOneOnDisk: (path, twin) => isOneOnDisk(dir, path, twin),
  });
  return {
    files,
    origin: { ...origin, ...onDisk },
    read(path) {
      if (!isRegular(files.get(path))) return NO_CONTENT;
      // A sparse checkout leaves committed files off the disk.
      return readFromDisk(...place(path)) ?? head?.read(path) ?? NO_CONTENT;
    },
    // Not git's id: git does not look at a file that is marked as unchanged, and a filter can hide a change.
    stamp: oncePerKey((path) => (links ? stampOnDisk(listed, ...place(path)) : stampOnDisk(listed, dir, path))),
    watch: watch && !links ? { ...watch, paths: withoutId(files) } : undefined,
  };
}

/** Where a symlink leads, if that exists and lies outside the folder. */
export function targetOutside(dir: string, link: string): string | undefined {
  const target = orNothing(() => realpathSync.native(diskPath(dir, link)));
  return target && !`${target}${sep}`.startsWith(`${dir}${sep}`) ? target : undefined;
}

/** A tree on disk, with what some of its symlinks lead to in their place. No link behind those is followed. */
export function followingLinks(tree: Tree, isFollowed: (link: string) => boolean, list = listFolder): Tree {
  const { origin } = tree;
  const links = new Map<string, string>();
  tree.files.forEach(({ mode }, link) => {
    const target = origin && mode === "symlink" && isFollowed(link) ? targetOutside(origin.dir, link) : undefined;
    // One that leads to a folder around the memory would bring the memory in twice.
    if (target && !origin?.dir.startsWith(join(target, sep))) links.set(link, target);
  });
  if (!origin || links.size === 0) return tree;
  const files = new Map(tree.files);
  for (const [link, target] of links) {
    const stats = lstatSync(target);
    files.delete(link);
    if (!stats.isDirectory()) files.set(link, { mode: modeOnDisk(stats) });
    else for (const each of list(origin.dir, link, isVendored)) files.set(...each);
  }
  return diskTree(files, { ...origin, ...LINKS.is(links) });
}

/** The paths that some patterns name in a folder. One that ends in `/` stands for all the Markdown under it. */
export const pathsNamed = (dir: string, patterns: readonly string[]): string[] =>
  patterns
    .filter((pattern) => existsSync(`${dir}/${pattern}`))
    .flatMap((each) =>
      each.endsWith("/") ? [...listFolder(dir, each.slice(0, -1)).keys()].filter(isMarkdown).sort() : each,
    );

/** Those files. One that a symlink leads to in the same folder is listed under its own name, if it is Markdown. */
export function listOnly(dir: string, only: (dir: string) => readonly string[]): Map<string, Entry> {
  const paths = pathsNamed(dir, only(dir)).map((path) => {
    const target = wayDown(dir, realPath(join(dir, path)));
    return target && isMarkdown(target) ? target : path;
  });
  return new Map(paths.map((path) => [path, { mode: modeOnDisk(lstatSync(join(dir, path))) }]));
}
