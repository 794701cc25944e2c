// Moves what is on the disk, whatever it is, and never over something else.

import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../util/errors.js";
import { freePath, lstatIfPresent, writeAtomically } from "../util/files.js";

function copyWhole(from: string, to: string): void {
  const stats = lstatSync(from);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  if (stats.isFile()) writeAtomically(to, readFileSync(from), { mode: stats.mode & 0o777, exclusive: true });
  if (stats.isFile()) utimesSync(to, stats.atime, stats.mtime);
  if (!stats.isDirectory()) return;
  mkdirSync(to, { mode: stats.mode | 0o700 });
  for (const name of readdirSync(from)) copyWhole(join(from, name), join(to, name));
}

/** To another disk, the copy is whole and in its place before the original goes. */
export function moveWhole(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    const [draft, spent] = [freePath(`${to}-copy`), freePath(`${from}-moved`)];
    copyWhole(from, draft);
    renameSync(draft, to);
    renameSync(from, spent);
    rmSync(spent, { recursive: true });
  }
}

/** Moves each file that the other folder lacks, and drops each that it has alike. Says whether `from` is gone. */
export function moveInto(from: string, to: string): boolean {
  for (const name of readdirSync(from)) {
    const [mine, theirs] = [join(from, name), join(to, name)];
    const [own, other] = [lstatSync(mine), lstatIfPresent(theirs)];
    const areAlike = (): boolean => own.size === other?.size && readFileSync(mine).equals(readFileSync(theirs));
    if (!other) moveWhole(mine, theirs);
    // Two repositories cannot be joined file by file.
    else if (own.isDirectory() && other.isDirectory() && name !== ".git") moveInto(mine, theirs);
    else if (own.isFile() && other.isFile() && areAlike()) rmSync(mine);
  }
  const isEmpty = readdirSync(from).length === 0;
  if (isEmpty) rmdirSync(from);
  return isEmpty;
}
