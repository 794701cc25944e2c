import { answerTurn } from "../api/hook-protocol.js";
import { remind } from "../api/remind.js";
import { jsonText } from "../report/json.js";
import { outagesOf } from "../util/outages.js";
import {
  defineCommand,
  dirFrom,
  type ExitCode,
  formatOption,
  harnessOption,
  layoutOption,
  namedDir,
} from "./command.js";
import { answerHook } from "./hook-call.js";
import { print } from "./terminal.js";

export default defineCommand({
  name: "remind",
  operand: "[dir]",
  describe: "Print the post-turn reminder, or nothing",
  options: {
    format: formatOption,
    harness: harnessOption("Answer this harness's hook, reading its event from stdin"),
    "auto-commit": { type: "boolean", describe: "After three ignored turns, repair and commit what is safe" },
    layout: layoutOption,
  },
  examples: [["remind --format json", "For a harness of your own: call it after each turn"]],

  run([dir], { format, harness: name, "auto-commit": autoCommit, layout }): ExitCode {
    const options = { autoCommit, layout };
    if (name) return answerHook(name, (harness, event) => answerTurn(harness, event, namedDir(dir), options));
    const folder = dirFrom(dir, layout);
    const reminder = remind(folder, options);
    print(format === "json" ? jsonText(reminder) : reminder.text && `${reminder.text}\n`);
    // A script takes anything on stderr for a failure, which only an outage is.
    if (reminder.notice && format !== "json" && (outagesOf(folder).length > 0 || process.stderr.isTTY))
      console.error(reminder.notice);
    return 0;
  },
});
