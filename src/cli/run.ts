// Runs a command without yargs, whose loading alone takes longer than most commands do.
import { parseArgs } from "node:util";
import { HARNESS_NAMES } from "../harness/harnesses.js";
import type { ExitCode, Subcommand } from "./command.js";
import { printError } from "./terminal.js";
import { withAdvice } from "./wrong-folder.js";

export async function runCommand(
  command: Subcommand,
  operands: string[],
  values: Record<string, unknown>,
): Promise<ExitCode> {
  // An option that is given twice may come as a list, of which the last counts.
  const ordered = Object.fromEntries(Object.keys(command.options).map((name) => [name, [values[name]].flat().at(-1)]));
  try {
    return await command.run(operands, ordered as never);
  } catch (error) {
    throw withAdvice(error, command, operands, ordered);
  }
}

/** Nothing unless the arguments are plainly right. */
export function runIfPlain(command: Subcommand, args: string[]): Promise<ExitCode> | undefined {
  const { options, operand } = command;
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const isValid = tokens.every((token) => {
    if (token.kind !== "option") return true;
    const { type, choices } = options[token.name] ?? {};
    const { value } = token;
    return value === undefined
      ? type === "boolean"
      : type === "string" && !value.startsWith("-") && (choices?.includes(value) ?? true);
  });
  const hasOperands = positionals.length <= 1 || operand.includes("..");
  return isValid && hasOperands ? runCommand(command, positionals, values) : undefined;
}

/** A harness takes exit status 2 as an order to drop the user's prompt, so not even a mistyped option may cause it. */
const isHarnessCall = new RegExp(`^(remind|guard) .*--harness[ =](${HARNESS_NAMES.join("|")})\\b`).test(
  process.argv.slice(2).join(" "),
);

export function exitWith(running: Promise<ExitCode>): void {
  running.catch(printError).then((code) => {
    process.exitCode = isHarnessCall ? 0 : code;
  });
}

/** The entry of a bundle for one command that is called on every turn. It leaves any mistake to `otherwise`. */
export function runAlone(command: Subcommand, otherwise: () => void): void {
  const running = runIfPlain(command, process.argv.slice(3));
  if (running) exitWith(running);
  else otherwise();
}
