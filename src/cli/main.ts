// The entry for every command.
import { existsSync } from "node:fs";
import { DoctorError } from "../util/errors.js";
import { didYouMean, nearest, shown } from "../util/text.js";
import type { ExitCode } from "./command.js";
import { COMMANDS, DEFAULT_COMMAND } from "./commands.js";
import { overview } from "./help.js";
import { parseAndRun } from "./parser.js";
import { exitWith, runIfPlain } from "./run.js";
import { printLines } from "./terminal.js";

const PARSER_COMMANDS = ["completion", "help"];

/** The first word is a folder unless it names a command, so a mistyped command would read as a missing folder. */
function rejectMistypedCommand([first]: readonly string[]): void {
  const names = [
    ...COMMANDS.filter((command) => command !== DEFAULT_COMMAND).map(({ name }) => name),
    ...PARSER_COMMANDS,
  ];
  if (!first || first.startsWith("-") || names.includes(first) || existsSync(first) || !nearest(first, names)) return;
  throw new DoctorError(`${shown(first)} is neither a command nor a folder${didYouMean(first, names)}`);
}

async function main(args: string[]): Promise<ExitCode> {
  const [first = "", ...rest] = args;
  if (rest.length === 0 && ["help", "--help", "-h"].includes(first)) {
    printLines(overview());
    return 0;
  }
  rejectMistypedCommand(args);
  const named = COMMANDS.find(({ name }) => name === first);
  const plain = PARSER_COMMANDS.includes(first) ? undefined : runIfPlain(named ?? DEFAULT_COMMAND, named ? rest : args);
  return plain ?? parseAndRun(args);
}

exitWith(main(process.argv.slice(2)));
