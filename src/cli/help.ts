import { GROUPS } from "./commands.js";

export const COMPLETION = "Print a completion script for bash or zsh";

const EXAMPLES = {
  "install --harness claude": "Protect what Claude Code remembers",
  "log --since 7d": "What did it learn this week?",
  "restore --grep Postgres": "Undo the last change to a fact",
  "forget --grep Dana": "Erase some facts for good",
};

const row = ({ name, describe }: { name: string; describe: string }): string => `  ${name.padEnd(10)}  ${describe}`;

/** The first page of help. yargs would list the commands in one run. */
export function overview(): string[] {
  const [first = [], ...others] = Object.entries(GROUPS).map(([title, group]) => ["", `${title}:`, ...group.map(row)]);
  return [
    "Keeps an AI agent's Markdown memory sound.",
    "",
    "Usage: memfs-doctor COMMAND [dir] [options]",
    ...first,
    "",
    "Examples:",
    ...Object.entries(EXAMPLES).map(([line, describe]) => `  memfs-doctor ${line.padEnd(24)}  ${describe}`),
    ...others.flat(),
    row({ name: "completion", describe: COMPLETION }),
    "",
    "Without a command, it shows the status. COMMAND --help shows a command's options, and --version the version.",
    "Without [dir], a command takes $MEMORY_DIR, this folder, or the memory of the project that you are in.",
    "Exit status: 0 passed, 1 failed, 2 could not run.",
  ];
}
