import { parseArgs } from "node:util";
import { HARNESS_NAMES } from "../harness/harnesses.js";
import check from "./check.js";
import type { Subcommand } from "./command.js";
import guard from "./guard.js";
import remind from "./remind.js";
import { printError } from "./terminal.js";

/** Nothing unless the arguments are plainly right. */
function quickRun(
  { options, operand, run }: Subcommand,
  args: string[],
): (() => ReturnType<Subcommand["run"]>) | undefined {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const isValid = Object.entries(values).every(
      ([name, value]) => options[name]?.choices?.includes(String(value)) ?? true,
    );
    return isValid && !values.rules && (positionals.length <= 1 || operand.includes(".."))
      ? () => run(positionals, values as never)
      : undefined;
  } catch {
    return undefined;
  }
}

async function main([name, ...args]: string[]): Promise<number> {
  const command = [check, remind, guard].find((each) => each.name === name);
  const run = command && quickRun(command, args);
  return run ? run() : (require("./main.js") as typeof import("./main.js")).main(process.argv.slice(2));
}

/** A harness takes exit status 2 as an order to drop the user's prompt, so not even a mistyped option may cause it. */
const isHarnessCall = new RegExp(`^(remind|guard) .*--harness[ =](${HARNESS_NAMES.join("|")})\\b`).test(
  process.argv.slice(2).join(" "),
);

main(process.argv.slice(2))
  .catch(printError)
  .then((code) => {
    process.exitCode = isHarnessCall ? 0 : code;
  });
