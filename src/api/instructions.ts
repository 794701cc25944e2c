// The reminder for instruction files. They seldom change, so a turn first asks only whether one has.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, readingEnvironment } from "../git/git.js";
import { checkoutOf } from "../harness/folders.js";
import type { Harness } from "../harness/harness.js";
import { filesIn, type InstructionPlace, statsOf } from "../harness/instructions.js";
import { ownerOf } from "../harness/memories.js";
import { excuseAll } from "../history/excuses.js";
import { findJournal, readLabel } from "../journal/place.js";
import { record } from "../journal/record.js";
import { instructions, userInstructions } from "../layouts/instructions.js";
import { orNothing } from "../util/errors.js";
import { outagesOf } from "../util/outages.js";
import { realPath } from "../util/real-path.js";
import { readState, writeState } from "../util/state.js";
import { statePath } from "../workspace/indexed.js";
import { isKnownMemory, openFolder } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import type { Reminder } from "./remind.js";

const FORMAT = "instructions-1";

interface Watch {
  /** By path, what tells one version of a file from the next. */
  stamps: Record<string, string>;
  /** How many calls in a row, from a turn's start on, found these stamps and had nothing to say. */
  quiet: number;
}

/** Whether the journal of a folder holds its instruction files. Nothing if no journal tells. */
export function hasInstructionJournal(dir: string): boolean | undefined {
  const journal = findJournal(dir);
  const layout = journal && orNothing(() => readLabel(journal).layout);
  // Any folder can be read as plain notes, and one command that did so does not make it a memory.
  return journal && layout !== "plain"
    ? [instructions, userInstructions].some(({ name }) => name === layout)
    : undefined;
}

/** A folder has one journal, so the instruction files in a memory's own folder are left to that memory. */
export const standsAlone = (dir: string): boolean =>
  hasInstructionJournal(dir) ?? (!ownerOf(dir) && !isKnownMemory(dir));

/** After a checkout, a merge or a pull, the files are as the project's last commit has them. Git does not look behind a symlink. */
const isGitsWork = (dir: string, paths: readonly string[]): boolean =>
  paths.length > 0 &&
  !!checkoutOf(dir) &&
  orNothing(
    () => git({ cwd: dir, env: readingEnvironment() }, ["status", "--porcelain", "--ignored", "--", ...paths]).length,
  ) === 0;

/** The agent's own turn may be open, and must not be taken for the author. */
function recordAsGits({ dir, instructions: layout }: InstructionPlace, harness: string): void {
  const memory = openFolder(openWorkspace(dir, layout), { layout });
  const change = record(memory, { harness, writer: "git" }).since();
  if (change) excuseAll(dir, change, "git");
}

export function watchInstructions(
  place: InstructionPlace,
  { name, instructions: own }: Harness,
  at: "start" | "end" | "tool",
  remind: () => Reminder,
): Reminder | undefined {
  const { dir, instructions: layout } = place;
  const stampOf = (path: string): string => {
    const { ino, size, mtimeMs, ctimeMs } = statsOf(join(dir, path)) ?? {};
    return [ino, size, mtimeMs, ctimeMs, ...Object.values(layout.prompt?.caps?.byPath ?? {})].join();
  };
  // To read the settings that may rename them would cost more than to look for every name.
  const names = layout === userInstructions || own?.renamed ? layout.only?.(dir) : own?.project;
  const stamps = Object.fromEntries(filesIn(dir, names ?? []).map((path) => [path, stampOf(path)]));
  const file = statePath(`watch-${name}`, dir, undefined);
  const last = existsSync(file) ? readState<Watch>(file, FORMAT) : undefined;
  const changed = Object.keys({ ...last?.stamps, ...stamps }).filter((path) => stamps[path] !== last?.stamps[path]);
  const quiet = changed.length > 0 ? 0 : (last?.quiet ?? 2);
  if (quiet >= 2) return undefined;
  if (!standsAlone(dir)) return void writeState(file, FORMAT, { stamps, quiet: 2 });

  if (
    last &&
    isGitsWork(
      dir,
      changed.map((path) => realPath(join(dir, path))),
    )
  )
    recordAsGits(place, name);
  const reminder = remind();
  // What a turn leaves unsaid waits for the next one, so it takes a whole quiet turn to stop asking.
  const counts = !reminder.text && outagesOf(dir).length === 0 && (at === "start" || (at === "end" && quiet === 1));
  writeState(file, FORMAT, { stamps, quiet: !counts ? 0 : at === "start" ? 1 : 2 });
  return reminder;
}
