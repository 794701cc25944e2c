import { join } from "node:path";
import { requireMemory, targetsFor } from "../api/targets.js";
import { findRepository, type Repository, requireRepository } from "../git/repository.js";
import { HARNESSES } from "../harness/harnesses.js";
import { reminderSetup } from "../harness/reminder.js";
import { type HookOptions, installHook } from "../install/git-hook.js";
import { LETTA_MARK } from "../install/hook-scripts.js";
import { DoctorError } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessOption, layoutOption, namedDir } from "./command.js";
import { printLines } from "./terminal.js";

export async function guard(repository: Repository, options: HookOptions): Promise<string[]> {
  const { changed, record } = await installHook(repository, options);
  const lines = [
    `${changed ? "Installed the pre-commit hook" : "The pre-commit hook is already installed"} for ${repository.dir}`,
  ];
  if (record.husky) {
    lines.push(
      `It runs from a line in ${record.husky.file}. Husky runs no hook in a linked worktree until you set it up there.`,
    );
  } else if (
    !repository.prefix &&
    readIfPresent(join(repository.commonDir, "hooks/pre-commit"))?.includes(LETTA_MARK)
  ) {
    lines.push(
      record.keepLettaHook
        ? "Letta's own pre-commit check runs after it."
        : "It replaces Letta's pre-commit check, whose rules it covers. To run both, use --keep-letta-hook.",
    );
  }
  return [...lines, ...(changed && !record.husky ? ["Your other hooks keep running."] : [])].map(printable);
}

export default defineCommand({
  name: "install",
  operand: "[dir]",
  describe: "Install the git hook and, with --harness, the reminder",
  options: {
    harness: harnessOption("Also set up the post-turn reminder in this harness"),
    "auto-commit": { type: "boolean", describe: "Let the reminder commit what the agent keeps leaving uncommitted" },
    "keep-letta-hook": { type: "boolean", describe: "Run Letta's pre-commit check as well" },
    layout: layoutOption,
  },
  examples: [
    ["install ~/memory", "Guard this memory's commits"],
    ["install --harness letta", "Guard and remind every Letta agent on this machine"],
  ],

  async run(
    [operand],
    { harness, "auto-commit": autoCommit, "keep-letta-hook": keepLettaHook, layout },
  ): Promise<ExitCode> {
    if (!harness) {
      if (autoCommit) throw new DoctorError("--auto-commit is an option of the reminder, so it needs --harness");
      const repository = requireRepository(dirFrom(operand), "the hook");
      if (!repository.bare) requireMemory(repository.dir, layout);
      printLines(await guard(repository, { layout, keepLettaHook }));
      return 0;
    }

    const { entryDir, dirs } = targetsFor(harness, namedDir(operand));
    if (entryDir) requireMemory(entryDir, layout);
    const flags = [...(autoCommit ? ["--auto-commit"] : []), ...(layout ? ["--layout", layout] : [])];
    const { file, prepare } = reminderSetup(harness);
    const writeReminder = prepare(entryDir, flags);
    for (const dir of dirs) {
      const repository = findRepository(dir);
      // A memory that we found by ourselves is no reason to change the hooks of a larger repository around it.
      const isWanted = repository && (entryDir || !repository.prefix);
      printLines(
        isWanted
          ? await guard(repository, { layout, keepLettaHook })
          : [printable(`${dir} is no git repository, so it gets no hook.`)],
      );
    }
    const changed = writeReminder();
    const { title } = HARNESSES[harness];
    printLines([
      printable(`${changed ? "Installed the reminder" : "The reminder is already installed"} for ${title}, in ${file}`),
    ]);
    if (harness === "codex")
      printLines([
        "Codex skips a hook until you trust it: start codex, and approve it when it asks you to review hooks.",
      ]);
    if (harness === "letta")
      printLines([
        "Restart Letta Code, or run /reload. The reminder serves every agent; for a new agent's git hook, run this again.",
      ]);
    return 0;
  },
});
