import { journalHistory } from "../../journal/history.js";
import { type Memory, versionOf } from "../../memory/memory.js";
import { dayOf } from "../../report/wording.js";
import { oncePer } from "../../util/collections.js";
import { digest } from "../../util/digest.js";
import { program } from "../../util/program.js";
import { BUILD_ID } from "../../version.js";
import { readState, statePath, writeState } from "../../workspace/store.js";
import type { Workspace } from "../../workspace/workspace.js";

const versionOnce = oncePer(versionOf);

/** Stores a part of a view that rests only on the files, their history, the day and `more`. It is JSON, with no secret. */
export function remembered<T>({ dir, git }: Workspace, memory: Memory, name: string, work: () => T, more?: unknown): T {
  const version = versionOnce(memory);
  if (version === undefined) return work();
  const { layout, certainty, settings, limits, baseline } = memory.config;
  const state = [version, git?.status.head, journalHistory(dir)?.latest, dayOf(Date.now()), more];
  const format = digest(
    JSON.stringify([BUILD_ID, program(), dir, layout.name, certainty, settings, limits, baseline, state]),
  );
  const file = statePath(`${name}-view`, dir, git?.repository);
  const stored = readState<{ value: T }>(file, format);
  if (stored) return stored.value;
  const value = work();
  writeState(file, format, { value });
  return value;
}
