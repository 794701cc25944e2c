import { homedir } from "node:os";
import { type Redacted, redact } from "../api/redact.js";
import { findingText } from "../report/text.js";
import { count, listed, printable, shown } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode } from "./command.js";
import { editOptions, printApplied, printDiff, printList } from "./edits.js";
import { paint, print, withProgress } from "./terminal.js";

const TO_ROTATE = {
  pushed: "Pushed to a remote, so rotate now",
  committed: "Committed but not pushed, so rotate, or take out of the history before you push",
  unknown: "Perhaps in history that this clone lacks, so rotate",
};

function printExposure({ secrets }: Redacted): void {
  const lines = Object.entries(TO_ROTATE).flatMap(([exposure, advice]) => {
    const names = secrets.filter((secret) => secret.exposure === exposure).map(({ name }) => name);
    return names.length > 0 ? `${paint().error(advice)}: ${names.join(", ")}\n` : [];
  });
  if (lines.length === 0) print("No commit holds any of them.\n");
  else print(`${lines.join("")}The history was not rewritten. The manual's page remove-a-secret.md shows how.\n`);
}

export default defineCommand({
  name: "redact",
  operand: "[dir]",
  describe: "Move secrets to a private file, and leave $NAME",
  options: {
    to: { type: "string", describe: "The dotenv file that gets them, outside the memory (required)" },
    ...editOptions,
  },
  examples: [["redact --to ~/.config/agent.env", "Move every secret there"]],

  run([operand], { to: given = "", "dry-run": dryRun, layout }): ExitCode {
    // A shell leaves the tilde of `--to=~/x` as it is.
    const to = given.replace(/^~(?=[/\\])/, homedir);
    const result = withProgress("Looking for secrets…", () => redact(dirFrom(operand, layout), { to, dryRun, layout }));
    const { secrets, files, left, skipped } = result;
    if (skipped.length > 0) return printApplied(result);
    printDiff(result);
    printList(secrets.map(({ name, kind, paths }) => printable(`$${name}: ${kind}, from ${listed(paths.map(shown))}`)));
    const extent = `${count(secrets.length, "secret")} from ${count(files.length, "file")} to ${printable(shown(result.to))}`;
    if (secrets.length > 0) {
      print(
        dryRun
          ? `\nWould move ${extent}; nothing was written.\n`
          : `\nMoved ${extent}. Nothing was staged or committed.\n`,
      );
      printExposure(result);
    } else if (left.length === 0) print("No secret was found in the files.\n");
    if (left.length === 0) return 0;
    print(`\n${count(left.length, "secret")} cannot be moved, and must be taken out by hand:\n\n`);
    printList(left.map((finding) => `${findingText(finding, paint())}\n`));
    return 1;
  },
});
