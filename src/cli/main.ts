import { existsSync } from "node:fs";
import yargs, { type Argv, type FallbackCompletionFunction } from "yargs";
import { DoctorError } from "../util/errors.js";
import { didYouMean, nearest, shown } from "../util/text.js";
import { VERSION } from "../version.js";
import baseline from "./baseline.js";
import check from "./check.js";
import type { Command, ExitCode } from "./command.js";
import context from "./context.js";
import explain from "./explain.js";
import fix from "./fix.js";
import guard from "./guard.js";
import health from "./health.js";
import init from "./init.js";
import install from "./install.js";
import log from "./log.js";
import migrate from "./migrate.js";
import prompt from "./prompt.js";
import redact from "./redact.js";
import remind from "./remind.js";
import report from "./report.js";
import restore from "./restore.js";
import split from "./split.js";
import uninstall from "./uninstall.js";

const COMMANDS = [
  health,
  check,
  baseline,
  log,
  restore,
  fix,
  split,
  migrate,
  redact,
  install,
  uninstall,
  remind,
  guard,
  init,
  explain,
  prompt,
  context,
  report,
];

const operandName = ({ operand }: Command): string => operand.replace(/\W/g, "");

function declare(parser: Argv, command: Command): Argv {
  const name = operandName(command);
  parser.positional(name, { type: "string", describe: OPERANDS[name === "dir" && command === init ? "new" : name] });
  for (const [option, { type, ...rest }] of Object.entries(command.options)) {
    parser.option(option, { type, ...rest, requiresArg: type === "string" });
  }
  for (const [line, describe] of command.examples) parser.example(`$0 ${line}`.trim(), describe);
  return parser;
}

const OPERANDS: Record<string, string> = {
  dir: "The memory's folder (default: $MEMORY_DIR, then this folder)",
  new: "A folder that is empty, or not there yet",
  rule: "A rule's id (default: list them all)",
};

/** The first word is a folder unless it names a command, so a mistyped command would read as a missing folder. */
function rejectMistypedCommand([first]: readonly string[]): void {
  const names = [...COMMANDS.slice(1).map(({ name }) => name), "completion", "help"];
  if (!first || first.startsWith("-") || names.includes(first) || existsSync(first) || !nearest(first, names)) return;
  throw new DoctorError(`${shown(first)} is neither a command nor a folder${didYouMean(first, names)}`);
}

/** yargs would offer `$0`, its name for the default command. */
const withoutDefaultCommand: FallbackCompletionFunction = (_word, _argv, defaults, done) =>
  defaults((_error, words = []) => done(words.filter((word) => !/^\\?\$0/.test(word))));

export async function main(args: string[]): Promise<ExitCode> {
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
    .completion("completion", "Print a completion script for bash or zsh", withoutDefaultCommand)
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
        const operands = [argv[operandName(command)] ?? [], argv._.slice(command === health ? 0 : 1)]
          .flat()
          .map(String);
        // An option that is given twice comes as a list, of which the last counts.
        const values = Object.keys(command.options).map((name) => [name, [argv[name]].flat().at(-1)]);
        exitCode = await command.run(operands, Object.fromEntries(values));
      },
    );
  }
  if (args[0] === "completion" && args.length === 1) parser.showCompletionScript();
  else await parser.parseAsync();
  return exitCode;
}
