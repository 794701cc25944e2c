import { existsSync } from "node:fs";
import yargs, { type Argv, type FallbackCompletionFunction } from "yargs";
import { DoctorError } from "../util/errors.js";
import { didYouMean, nearest, shown } from "../util/text.js";
import { VERSION } from "../version.js";
import type { ExitCode, Subcommand } from "./command.js";
import { COMMANDS, DEFAULT_COMMAND } from "./commands.js";
import { COMPLETION, overview } from "./help.js";
import { printLines } from "./terminal.js";
import { withAdvice } from "./wrong-folder.js";

const operandName = ({ operand }: Subcommand): string => operand.replace(/\W/g, "");

function declare(parser: Argv, command: Subcommand): Argv {
  const name = operandName(command);
  parser.positional(name, { type: "string", describe: OPERANDS[command.operand] });
  for (const [option, { type, ...rest }] of Object.entries(command.options)) {
    parser.option(option, { type, ...rest, requiresArg: type === "string" });
  }
  for (const [line, describe] of command.examples) parser.example(`$0 ${line}`.trim(), describe);
  return parser;
}

const MEMORY = "The memory's folder (default: $MEMORY_DIR, then this folder, then this project's memory)";

const OPERANDS: Record<string, string> = {
  "[dir]": MEMORY,
  "[dir..]": MEMORY,
  "[rule]": "A rule's id (default: list them all)",
};

/** The first word is a folder unless it names a command, so a mistyped command would read as a missing folder. */
function rejectMistypedCommand([first]: readonly string[]): void {
  const names = [
    ...COMMANDS.filter((command) => command !== DEFAULT_COMMAND).map(({ name }) => name),
    "completion",
    "help",
  ];
  if (!first || first.startsWith("-") || names.includes(first) || existsSync(first) || !nearest(first, names)) return;
  throw new DoctorError(`${shown(first)} is neither a command nor a folder${didYouMean(first, names)}`);
}

/** yargs would offer `$0`, its name for the default command. */
const withoutDefaultCommand: FallbackCompletionFunction = (_word, _argv, defaults, done) =>
  defaults((_error, words = []) => done(words.filter((word) => !/^\\?\$0/.test(word))));

export async function main(args: string[]): Promise<ExitCode> {
  if (args.length === 1 && ["help", "--help", "-h"].includes(args[0] as string)) {
    printLines(overview());
    return 0;
  }
  rejectMistypedCommand(args);
  let exitCode: ExitCode = 0;
  const parser = yargs(args[0] === "help" ? [...args.slice(1), "--help"] : args)
    .scriptName("memfs-doctor")
    .locale("en")
    .usage("Keeps an AI agent's Markdown memory sound.")
    .parserConfiguration({
      "boolean-negation": false,
      "camel-case-expansion": false,
      "parse-positional-numbers": false,
    })
    .version(VERSION)
    .alias("help", "h")
    .completion("completion", COMPLETION, withoutDefaultCommand)
    .epilogue("Exit status: 0 passed, 1 failed, 2 could not run.")
    .wrap(Math.min(110, process.stdout.columns || 110))
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw error ?? new DoctorError(`${message.replace(/\s+/g, " ")}. See: memfs-doctor --help`);
    });

  for (const command of COMMANDS) {
    parser.command(
      `${command.name} ${command.operand}`,
      command.describe,
      (builder) => declare(builder, command),
      async (argv) => {
        const operands = [argv[operandName(command)] ?? [], argv._.slice(command === DEFAULT_COMMAND ? 0 : 1)]
          .flat()
          .map(String);
        // An option that is given twice comes as a list, of which the last counts.
        const values = Object.fromEntries(
          Object.keys(command.options).map((name) => [name, [argv[name]].flat().at(-1)]),
        );
        try {
          exitCode = await command.run(operands, values as never);
        } catch (error) {
          throw withAdvice(error, command, operands, values);
        }
      },
    );
  }
  if (args[0] === "completion" && args.length === 1) parser.showCompletionScript();
  else await parser.parseAsync();
  return exitCode;
}
