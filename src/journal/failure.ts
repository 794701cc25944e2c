// Why the last version could not be recorded. It is kept apart from the journal, which may be what cannot be written.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { orNothing } from "../util/errors.js";
import { readIfPresent, writeAtomically } from "../util/files.js";
import { stateHome } from "../util/homes.js";
import { journalPath } from "./place.js";

const failureFile = (dir: string): string => join(stateHome(), `${basename(journalPath(dir), ".git")}-journal-failure`);

export function noteFailure(dir: string, reason: string | undefined): void {
  orNothing(() => {
    if (reason) writeAtomically(failureFile(dir), reason, { flush: false, mode: 0o600 });
    else rmSync(failureFile(dir), { force: true });
  });
}

export const lastFailure = (dir: string): string | undefined => orNothing(() => readIfPresent(failureFile(dir)));
