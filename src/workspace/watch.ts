// A hook goes on after a fault with what it can still do, and the person hears of it.

import { existsSync } from "node:fs";
import { NotAMemory } from "../config/config.js";
import { type Masked, mask } from "../engine/mask.js";
import { messageOf, orNothing } from "../util/errors.js";
import { noteOutage, type Outage, takeOutageNotice } from "../util/outages.js";
import { elapsed } from "../util/system.js";
import { clip, printable } from "../util/text.js";
import { openWorkspace, type Workspace, withoutGit } from "./workspace.js";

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
    if (!reason || existsSync(dir)) noteOutage(dir, part, reason);
  }
}

/** Runs a job on a folder. If that fails, the fault may be its repository's, so it is run on the bare files. */
export const evenWithoutGit = <T extends object>(dir: string, attempt: Attempt, job: (workspace: Workspace) => T): T =>
  attempt(() => job(openWorkspace(dir))) ?? job(withoutGit(dir));

export function outageNotice(dir: string): Masked | undefined {
  const notice = takeOutageNotice(dir);
  return notice === undefined ? undefined : printable(mask(notice, undefined));
}
