import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { treeOf } from "../memory/memory.js";
import { isWritable, placeOnDisk, readFromDisk, statOf } from "../tree/disk.js";
import { codeOf, DoctorError, messageOf, orNothing } from "../util/errors.js";
import { makeFolder, TEMPORARY_FILE, writeAtomically } from "../util/files.js";
import { ancestorsOf } from "../util/paths.js";
import type { Plan } from "./apply.js";

interface WriteOutcome {
  written: string[];
  /** The files that could not be written. After one, the rest of the plan is left undone. */
  skipped: { path: string; reason: string }[];
}

const placeOf = (dir: string, { original }: Plan, path: string): [dir: string, path: string] =>
  placeOnDisk({ origin: { ...treeOf(original).origin, dir } }, path);

function confirmUnchanged(dir: string, plan: Plan, path: string): void {
  const [read, place] = [plan.original.document(path), placeOf(dir, plan, path)];
  if (!isWritable(...place, read !== undefined)) throw new DoctorError("it is not writable, or changed meanwhile");
  // Of a file that is too large, only the start was read.
  if (read?.tooLarge) throw new DoctorError("it is too large to read");
  if (read && !readFromDisk(...place)?.bytes.equals(read.bytes)) throw new DoctorError("it changed meanwhile");
}

function write(dir: string, plan: Plan, path: string, bytes: Buffer): void {
  const source = plan.moves.get(path) ?? path;
  const confirm = (): void => {
    for (const each of new Set([path, source])) confirmUnchanged(dir, plan, each);
  };
  const [old, file] = [statOf(...placeOf(dir, plan, source)), join(...placeOf(dir, plan, path))];
  const folderOwner = makeFolder(dirname(file));
  const exclusive = !plan.original.has(path);
  writeAtomically(file, bytes, {
    mode: old && old.mode & 0o777,
    owner: old ?? folderOwner,
    exclusive,
    confirm,
  });
}

function remove(dir: string, plan: Plan, path: string): void {
  confirmUnchanged(dir, plan, path);
  rmSync(join(...placeOf(dir, plan, path)));
  for (const folder of ancestorsOf(path).map((each) => join(dir, each))) {
    if (readdirSync(folder).length > 0) break;
    // An empty folder that stays, such as a mount point, does no harm.
    orNothing(() => rmdirSync(folder));
  }
}

/** Text reaches its new place before it leaves the old one, and a file exists for as long as a link may lead to it. */
function stageOf({ original, repaired }: Plan, path: string): number {
  const [before, after] = [original.document(path), repaired.document(path)];
  if (!before || !after) return before ? 3 : 0;
  const kept = new Set(after.text.split("\n"));
  return before.text.split("\n").every((line) => kept.has(line)) ? 1 : 2;
}

/** The one writer. It writes nothing unless every file is as it was read, and a kill at any point loses no word. */
export function writePlan(dir: string, plan: Plan): WriteOutcome {
  const outcome: WriteOutcome = { written: [], skipped: [] };
  const attempt = (path: string, step: () => void): void => {
    try {
      step();
    } catch (error) {
      // The rest of a system error names our scratch file, which would only confuse.
      outcome.skipped.push({ path, reason: messageOf(error).replace(/, \w+ '.*/s, "") });
    }
  };
  for (const path of plan.changes.keys()) attempt(path, () => confirmUnchanged(dir, plan, path));
  const steps = Array.from(plan.changes, ([path, bytes]) => ({ path, bytes, stage: stageOf(plan, path) }));
  for (const { path, bytes } of steps.sort((a, b) => a.stage - b.stage)) {
    if (outcome.skipped.length > 0) break;
    attempt(path, () => {
      if (bytes) write(dir, plan, path, bytes);
      else remove(dir, plan, path);
      outcome.written.push(path);
    });
  }
  return outcome;
}

export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Removes the scratch copies that a killed run left among these files. */
export function removeLeftovers(dir: string, paths: readonly string[]): void {
  for (const path of paths) {
    const owner = TEMPORARY_FILE.exec(path)?.[1];
    if (owner && !isRunning(Number(owner))) rmSync(join(dir, path), { force: true });
  }
}
