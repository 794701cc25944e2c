// The commands that rearrange a memory.
import { fix } from "../api/fix.js";
import { install } from "../api/install.js";
import { migrate } from "../api/migrate.js";
import { move } from "../api/move.js";
import { split } from "../api/split.js";
import { uninstall } from "../api/uninstall.js";
import type { Finding } from "../engine/finding.js";
import { withHome } from "../harness/folders.js";
import { migrationText } from "../report/migrate.js";
import { closingLine, fillLines, movedLines, unseenLines } from "../report/split.js";
import { locationOf, resultText } from "../report/text.js";
import { count, digits, printable, shown } from "../util/text.js";
import { curesFor, fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, suggestion } from "./command.js";
import { editOptions, printApplied, printDiff, printList } from "./edits.js";
import { paint, print, withProgress } from "./terminal.js";

const linesFor = (label: string, findings: readonly Finding[]): string[] =>
  findings.map((each) => `${paint().good(label)} ${each.rule}: ${each.message} (${locationOf(each)})`);

export const fixCommand = defineCommand({
  name: "fix",
  operand: "[dir]",
  describe: "Repair the work tree, losing no word",
  options: {
    index: { type: "boolean", describe: "List every unreachable note, even one that an index had before" },
    ...editOptions,
  },
  examples: [["fix --dry-run", "See what would change"]],

  run([operand], { "dry-run": dryRun, index, layout }): ExitCode {
    const result = withProgress("Working out repairs…", () => fix(dirFrom(operand, layout), { dryRun, index, layout }));
    const { fixed, baselined, followUps, files, skipped, remaining, inGit } = result;
    if (skipped.length > 0) return printApplied(result);
    const further = [
      baselined.length > 0 && `${digits(baselined.length)} more that the baseline had accepted`,
      followUps.length > 0 && count(followUps.length, "follow-up"),
    ].filter(Boolean);
    const extent = `${count(fixed.length, "repair")} in ${count(files.length, "file")}${further.map((each) => `, and ${each}`).join("")}`;
    if (dryRun) {
      printDiff(result);
      print(`Would make ${extent}; nothing was written. That would leave:\n`);
    } else if (files.length > 0) {
      printList([
        ...linesFor("fixed", fixed),
        ...linesFor("baselined", baselined),
        ...linesFor("follow-up", followUps),
      ]);
      print(`\nMade ${extent}.${inGit ? " Nothing was staged or committed." : ""}\n\n`);
    } else print("Nothing to repair.\n\n");
    print(resultText(remaining, paint(), curesFor(remaining, operand, layout)));
    return fails(remaining.summary) ? 1 : 0;
  },
});

export const splitCommand = defineCommand({
  name: "split",
  operand: "[dir]",
  describe: "Get under the size limits, by moving text into linked notes",
  options: {
    path: { type: "string", describe: "Take text from this file only" },
    section: { type: "string", describe: "Move just the section with this heading (needs --path)" },
    ...editOptions,
  },
  examples: [
    ["split --dry-run", "See what would move"],
    ["split --path human.md --section Travel", "Move one section out of the prompt"],
  ],

  run([dir], { "dry-run": dryRun, ...options }): ExitCode {
    const result = withProgress("Working out what to move…", () =>
      split(dirFrom(dir, options.layout), { ...options, dryRun }),
    );
    if (printApplied(result) !== 0) return 2;
    for (const lines of [movedLines(result), unseenLines(result), ...fillLines(result), [closingLine(result)]])
      printList(lines);
    return result.remaining.some(({ used, cap }) => used > cap) ? 1 : 0;
  },
});

export const migrateCommand = defineCommand({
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

export const moveCommand = defineCommand({
  name: "move",
  operand: "[dir]",
  describe: "Take a memory and its journal to another project or folder",
  options: {
    to: { type: "string", describe: "The project whose memory it is to be, or a folder for it (required)" },
    ...editOptions,
  },
  examples: [
    ["move ~/code/old-name --to ~/code/new-name", "Keep the memory of a project that was renamed"],
    ["move memory --to ~/agents/memory --dry-run", "See how it would merge with the notes there"],
  ],

  async run([operand], { to: given = "", "dry-run": dryRun, layout }): Promise<ExitCode> {
    const result = withProgress("Moving…", () =>
      move(dirFrom(operand, layout), { to: withHome(given), dryRun, layout }),
    );
    if (printApplied(result) !== 0) return 2;
    const { from, to, notes, merged, renamed, rest, commitsIn, secretsLeft, lostTo, unguarded } = result;
    for (const harness of lostTo ? [] : unguarded) {
      await install(to, { harness, layout });
      await uninstall(from, { harness });
    }
    const lines = [
      ...renamed.map((each) => `${shown(each.from)} is another note there, so this one is ${shown(each.to)}`),
      `${dryRun ? "Would move" : "Moved"} ${count(notes, "note")} from ${shown(from)} to ${shown(to)}${merged ? ", beside those that were there" : ""}.`,
      ...(lostTo ? [] : unguarded).map(
        (harness) =>
          `Ran install --harness ${harness} for the new folder. If you had given it options, run it again with them.`,
      ),
      rest && `What could not be merged is kept in ${shown(rest)}`,
      commitsIn &&
        `Its commits stay in ${shown(commitsIn)}, where git ${dryRun ? "would see" : "now sees"} the notes as deleted. The log does not take them along.`,
      secretsLeft > 0 &&
        `Those commits hold ${count(secretsLeft, "secret")}, which you should rotate. To see where, run: ${suggestion("check", commitsIn, "plain")} --history`,
      lostTo && `${lostTo} does not look for a memory there, so its agent will start without one.`,
      !dryRun && `To see that it is loaded and protected there, run: ${suggestion("status", to, layout)}`,
    ];
    printList(lines.flatMap((line) => (line ? printable(line) : [])));
    return 0;
  },
});
