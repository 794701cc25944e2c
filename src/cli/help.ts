import type { Command } from "./command.js";
import { DEFAULT_COMMAND, GROUPS } from "./commands.js";

export const COMPLETION = "Print a completion script for bash or zsh";

type Row = [usage: string, describe: string];

const rowOf = (command: Command): Row => [
  command === DEFAULT_COMMAND ? command.operand : `${command.name} ${command.operand}`,
  command.describe,
];

/** The first page of help. yargs would list the commands in one run. */
export function overview(): string[] {
  const sections: [title: string, rows: Row[]][] = [
    ...Object.entries(GROUPS).map(([title, commands]): [string, Row[]] => [title, commands.map(rowOf)]),
    [
      "Help",
      [
        ["COMMAND --help", "Show a command's options and examples"],
        ["completion", COMPLETION],
        ["--version", "Show the version"],
      ],
    ],
    ["Examples", DEFAULT_COMMAND.examples],
  ];
  const lines = sections.flatMap(([title, rows]) => {
    const width = Math.max(18, ...rows.map(([usage]) => usage.length));
    return ["", `${title}:`, ...rows.map(([usage, describe]) => `  memfs-doctor ${usage.padEnd(width)}  ${describe}`)];
  });
  return [
    "Keeps an AI agent's Markdown memory sound.",
    ...lines,
    "",
    "Without [dir], a command takes $MEMORY_DIR, this folder, or the memory of the project that you are in.",
    "--layout NAME says which harness a memory belongs to, where that cannot be told.",
    "Exit status: 0 passed, 1 failed, 2 could not run.",
  ];
}
