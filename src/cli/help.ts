import { GROUPS } from "./commands.js";

export const COMPLETION = "Print a completion script for bash or zsh";

type Row = [name: string, describe: string];

const EXAMPLES: Row[] = [
  ["install --harness claude", "Protect what Claude Code remembers"],
  ["log --since 7d", "What did it learn this week?"],
  ["restore --grep Postgres", "Undo the last change to a fact"],
  ["forget --grep Dana", "Erase some facts for good"],
];

const table = (rows: readonly Row[], width: number): string[] =>
  rows.map(([name, describe]) => `  ${name.padEnd(width)}  ${describe}`);

/** The first page of help. yargs would list the commands in one run. */
export function overview(): string[] {
  const [first, ...others] = Object.entries(GROUPS).map(([title, commands]) => [
    "",
    `${title}:`,
    ...table(
      commands.map(({ name, describe }) => [name, describe]),
      10,
    ),
  ]);
  return [
    "Keeps an AI agent's Markdown memory sound.",
    "",
    "Usage: memfs-doctor COMMAND [dir] [options]",
    ...(first ?? []),
    "",
    "Examples:",
    ...table(
      EXAMPLES.map(([line, describe]) => [`memfs-doctor ${line}`, describe]),
      37,
    ),
    ...others.flat(),
    ...table([["completion", COMPLETION]], 10),
    "",
    "Without a command, it shows the status. COMMAND --help shows a command's options, and --version the version.",
    "Without [dir], a command takes $MEMORY_DIR, this folder, or the memory of the project that you are in.",
    "Exit status: 0 passed, 1 failed, 2 could not run.",
  ];
}
