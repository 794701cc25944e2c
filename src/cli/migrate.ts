import { migrate } from "../api/migrate.js";
import { migrationText } from "../report/migrate.js";
import { defineCommand, dirFrom, type ExitCode } from "./command.js";
import { editOptions, printApplied } from "./edits.js";
import { paint, print, withProgress } from "./terminal.js";

export default defineCommand({
  name: "migrate",
  operand: "[dir]",
  describe: "Convert a Letta v1 memory to v2, with all of its core still in the prompt",
  options: editOptions,
  examples: [["migrate --dry-run", "See what would change"]],

  run([dir], { "dry-run": dryRun, layout }): ExitCode {
    const migration = withProgress("Working out the migration…", () =>
      migrate(dirFrom(dir, layout), { layout, dryRun }),
    );
    if (printApplied(migration) !== 0) return 2;
    print((migration.files.length > 0 && !dryRun ? "\n" : "") + migrationText(migration, paint()));
    const isPending = migration.files.length > 0 || migration.commits.length > 0;
    return isPending && migration.remaining.summary.block > 0 ? 1 : 0;
  },
});
