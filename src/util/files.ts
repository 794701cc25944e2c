import {
  chmodSync,
  copyFileSync,
  lchownSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, unlessMissing } from "./errors.js";
import { firstFree } from "./paths.js";
import { isWindows, pause } from "./system.js";

export const readIfPresent = (path: string): string | undefined => unlessMissing(() => readFileSync(path, "utf8"));

export const lstatIfPresent = (path: string): Stats | undefined => unlessMissing(() => lstatSync(path));

export const listIfPresent = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

/** A path that nothing has: this one, or else the same with a number. */
export const freePath = (path: string): string =>
  firstFree(
    (suffix) => path + suffix,
    (each) => !lstatIfPresent(each),
  );

/** Not `rmSync`, whose first use loads a module. */
export function removeFile(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })) unlessMissing(() => unlinkSync(path));
}

/** The name of what a killed `writeAtomically` leaves behind, with its process id. */
export const TEMPORARY_FILE = /(?:^|\/)\.memfs-doctor-(\d+)\.tmp$/;

interface FileOwner {
  uid: number;
  gid: number;
}

function handOver(path: string, { uid, gid }: FileOwner): void {
  try {
    lchownSync(path, uid, gid);
  } catch (error) {
    // Only root may give a file away, and some file systems have no owners.
    if (!["EPERM", "EINVAL", "ENOTSUP", "ENOSYS"].includes(codeOf(error) ?? "")) throw error;
  }
}

/** Makes a folder and those above it, each for the owner of its parent. Returns the folder's owner. */
export function makeFolder(path: string): FileOwner {
  const existing = unlessMissing(() => statSync(path));
  if (existing) return existing;
  const owner = makeFolder(dirname(path));
  mkdirSync(path, { recursive: true });
  handOver(path, owner);
  return owner;
}

/** Not `cpSync`, with which Node 22 for Windows crashes on a path that has an accent. */
export function copyFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: statSync(from).mode });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    (entry.isDirectory() ? copyFolder : copyFileSync)(join(from, entry.name), join(to, entry.name));
  }
}

interface WriteOptions {
  mode?: number | undefined;
  owner?: FileOwner;
  /** Fail if the path exists. */
  exclusive?: boolean;
  /** Wait for the disk. Off for files that can be rebuilt. */
  flush?: boolean;
  /** Runs when only the final rename is left, and may throw to call the write off. */
  confirm?: () => void;
}

const MAX_RENAMES = 20;
const PAUSE = 25;

/** Windows refuses while another program, such as a virus scanner, has either file open. */
function replaceFile(from: string, to: string, confirm?: () => void, attempt = 1): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const isHeld = isWindows && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? "");
    if (!isHeld || attempt === MAX_RENAMES) throw error;
    pause(PAUSE);
    confirm?.();
    replaceFile(from, to, confirm, attempt + 1);
  }
}

function putWhereNothingIs(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    // FAT, exFAT and many network disks have no hard links, and each says so in its own way.
    if (codeOf(error) === "ENOSPC" || lstatIfPresent(to)) throw error;
    renameSync(from, to);
  }
}

/** A reader, or a crash, sees the old file or the new one and never a part. */
export function writeAtomically(path: string, data: string | Buffer, options: WriteOptions = {}): void {
  const { mode, owner, exclusive = false, flush = true, confirm } = options;
  const temporary = join(dirname(path), `.memfs-doctor-${process.pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    removeFile(temporary);
    writeFileSync(temporary, data, { flag: "wx", flush, mode });
    if (owner) handOver(temporary, owner);
    if (mode !== undefined) chmodSync(temporary, mode);
    confirm?.();
    if (exclusive) putWhereNothingIs(temporary, path);
    else replaceFile(temporary, path, confirm);
  } finally {
    removeFile(temporary);
  }
}

/** Writes only what differs, and says whether it did. */
export function ensureFile(path: string, text: string, mode?: number): boolean {
  if (readIfPresent(path) === text) {
    if (mode !== undefined) chmodSync(path, mode);
    return false;
  }
  writeAtomically(path, text, { mode });
  return true;
}
