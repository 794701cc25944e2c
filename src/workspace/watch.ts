// A hook goes on after a fault with what it can still do, and the person hears of it.

import { accessSync, constants, existsSync } from "node:fs";
import { NotAMemory } from "../config/config.js";
import { type Masked, mask } from "../engine/mask.js";
import { listFolder, statOf } from "../tree/disk.js";
import { type Entry, isRegular } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { messageOf, orNothing } from "../util/errors.js";
import { diskPath } from "../util/names.js";
import { noteOutage, type Outage, takeOutageNotice } from "../util/outages.js";
import { isVendored } from "../util/paths.js";
import { elapsed } from "../util/system.js";
import { clip, printable } from "../util/text.js";
import { type LayoutChoice, openWorkspace, type Workspace, withoutGit } from "./workspace.js";

const MAX_REASON = 300;

/** A harness ends a hook after ten seconds, and a person notices far less. The rest of two is for saving the progress. */
export const hookDeadline = (): number => elapsed() + 1000;

/** Runs one step, and gives nothing if it fails. */
export type Attempt = <T>(step: () => T) => T | undefined;

/** Runs a hook's work, and notes the first fault, of the whole or of any step, as an outage. */
export function watched<T>(dir: string, part: Outage["part"], work: (attempt: Attempt) => T): T {
  let reason: string | undefined;
  const note = (error: unknown): void => {
    if (!(error instanceof NotAMemory)) reason ??= clip(printable(mask(messageOf(error), undefined)), MAX_REASON);
  };
  try {
    return work((step) => orNothing(step, note));
  } catch (error) {
    note(error);
    throw error;
  } finally {
    // Nothing after a verdict may undo it.
    if (!reason || existsSync(dir)) orNothing(() => noteOutage(dir, part, reason));
  }
}

/** The files of a folder, with each file or folder that cannot be read marked so, and noted as a fault. */
function readableFiles(dir: string, attempt: Attempt): Map<string, Entry> {
  const unreadable = new Map<string, Entry>();
  function isUnreadable(path: string): boolean {
    if (attempt(() => accessSync(diskPath(dir, path), constants.R_OK) ?? true)) return false;
    return !!unreadable.set(path.replace(/\/\.$/, ""), { mode: "unreadable" });
  }
  const isClosed = (folder: string): boolean =>
    !!statOf(dir, folder.slice(0, -1))?.isDirectory() && isUnreadable(`${folder}.`);
  const files = listFolder(dir, "", (folder) => isVendored(folder) || isClosed(folder));
  for (const [path, entry] of files) if (isRegular(entry)) isUnreadable(path);
  return new Map([...files, ...unreadable]);
}

export const readablePart = (dir: string, layout: LayoutChoice, attempt: Attempt): Workspace =>
  withoutGit(dir, layout, (real) => readableFiles(real, attempt));

/** Gives what runs a job on a folder. If its repository or a part of it fails, the job is run on the files that can be read. */
export function workingPart(dir: string, layout: LayoutChoice, attempt: Attempt) {
  const all = once(() => openWorkspace(dir, layout));
  const readable = once(() => readablePart(dir, layout, attempt));
  return <T extends object>(job: (workspace: Workspace) => T): T => attempt(() => job(all())) ?? job(readable());
}

export function outageNotice(dir: string): Masked | undefined {
  const notice = orNothing(() => takeOutageNotice(dir));
  return notice === undefined ? undefined : printable(mask(notice, undefined));
}
