import type { Argv, FallbackCompletionFunction } from "yargs";
import { DoctorError } from "../util/errors.js";
import { yargs } from "../util/lazy.js";
import { VERSION } from "../version.js";
import type { ExitCode, Subcommand } from "./command.js";
import { COMMANDS, DEFAULT_COMMAND } from "./commands.js";
import { COMPLETION } from "./help.js";
import { runCommand } from "./run.js";

const MEMORY = "The memory's folder (default: $MEMORY_DIR, then this folder, then this project's memory)";
const RULE = "A rule's id (default: list them all)";

const operandName = ({ operand }: Subcommand): string => operand.replace(/\W/g, "");

function declare(parser: Argv, command: Subcommand): Argv {
  const name = operandName(command);
  parser.positional(name, { type: "string", describe: name === "rule" ? RULE : MEMORY });
  for (const [option, { type, ...rest }] of Object.entries(command.options)) {
    parser.option(option, { type, ...rest, requiresArg: type === "string" });
  }
  for (const [line, describe] of command.examples) parser.example(`$0 ${line}`.trim(), describe);
  return parser;
}

/** yargs would offer `$0`, its name for the default command. */
const withoutDefaultCommand: FallbackCompletionFunction = (_word, _argv, defaults, done) =>
  defaults((_error, words = []) => done(words.filter((word) => !/^\\?\$0/.test(word))));

export async function parseAndRun(args: string[]): Promise<ExitCode> {
  let exitCode: ExitCode = 0;
  const parser = yargs()
    .default(args[0] === "help" ? [...args.slice(1), "--help"] : args)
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
        exitCode = await runCommand(command, operands, argv);
      },
    );
  }
  if (args[0] === "completion" && args.length === 1) parser.showCompletionScript();
  else await parser.parseAsync();
  return exitCode;
}
