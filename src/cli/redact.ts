import { type Redacted, redact } from "../api/redact.js";
import type { Finding } from "../engine/finding.js";
import { namedList } from "../engine/mask.js";
import { withHome } from "../harness/folders.js";
import { locationOf } from "../report/text.js";
import { groupBy, unique } from "../util/collections.js";
import { count, digits, listed, printable, shown } from "../util/text.js";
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
  else print(`${lines.join("")}The history was not rewritten. The manual's page secrets.md shows how.\n`);
}

/** One line a file, since a table can hold hundreds. */
function printLeft({ left, copies }: Redacted): void {
  if (left.length > 0) {
    print(
      `\n${count(left.length, "secret")} cannot be moved, and must be taken out by hand. Only the text of Markdown files is edited:\n`,
    );
  }
  const lineOf = ([first, ...others]: Finding[]): string =>
    `  ${locationOf(first as Finding)}: ${first?.message}${others.length > 0 ? `, and ${digits(others.length)} more` : ""}`;
  printList([...groupBy(left, ({ path }) => path).values()].map(lineOf));
  if (copies.length > 0) print(`\nA value that was moved also stands in: ${namedList(copies, [], 20)}\n`);
}

export default defineCommand({
  name: "redact",
  operand: "[dir]",
  describe: "Move secrets from notes to a private file, and leave $NAME",
  options: {
    to: { type: "string", describe: "The dotenv file that gets them, outside the memory (required)" },
    untrack: { type: "boolean", describe: "Also have git ignore each other file that holds one; it stays on the disk" },
    ...editOptions,
  },
  examples: [["redact --to ~/.config/agent.env", "Move every secret there"]],

  run([operand], { to: given = "", "dry-run": dryRun, untrack, layout }): ExitCode {
    // A shell leaves the tilde of `--to=~/x` as it is.
    const to = withHome(given);
    const result = withProgress("Looking for secrets…", () =>
      redact(dirFrom(operand, layout), { to, dryRun, untrack, layout }),
    );
    const { secrets, found, moved, left, copies, untracked, skipped } = result;
    if (skipped.length > 0) return printApplied(result);
    printDiff(result);
    printList(secrets.map(({ name, kind, paths }) => printable(`$${name}: ${kind}, from ${listed(paths.map(shown))}`)));
    const values = moved > secrets.length ? ` (${count(secrets.length, "different value")})` : "";
    const share = moved < found ? `${digits(moved)} of ${count(found, "secret")}` : count(moved, "secret");
    const extent = `${share}${values} from ${count(unique(secrets.flatMap(({ paths }) => paths)).length, "note")} to ${printable(shown(result.to))}`;
    if (secrets.length > 0) {
      print(
        dryRun
          ? `\nWould move ${extent}; nothing was written.\n`
          : `\nMoved ${extent}. Nothing was staged or committed.\n`,
      );
      printExposure(result);
    } else if (found === 0) print("No secret was found in the files.\n");
    if (untracked.length > 0)
      print(
        `Git ${dryRun ? "would ignore" : "now ignores"} ${namedList(untracked, [], 20)}, with the secrets still in. The next commit takes that out of the repository, and out of each clone that pulls.\n`,
      );
    printLeft(result);
    return left.length + copies.length > 0 ? 1 : 0;
  },
});
