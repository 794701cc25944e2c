// The commands that only show something.
import { context, instructionsIn } from "../api/context.js";
import { explain } from "../api/explain.js";
import { projectMemory } from "../api/find-memory.js";
import { prompt } from "../api/prompt.js";
import { report } from "../api/report.js";
import { NotAMemory } from "../config/config.js";
import { contextLines, instructionLines } from "../report/context.js";
import { explanation, ruleList } from "../report/explain.js";
import { inert } from "../report/text.js";
import { DoctorError } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, namedDir } from "./command.js";
import { paint, print, printLines, withProgress } from "./terminal.js";

export const contextCommand = defineCommand({
  name: "context",
  operand: "[dir]",
  describe: "Show what the model is given now, and what it can only look up",
  options: { layout: layoutOption },
  examples: [["context | less", "Read the memory as the agent does"]],

  run([dir], { layout }): ExitCode {
    const folder = dirFrom(dir, layout);
    try {
      printLines(contextLines(context(folder, { layout }), paint()));
    } catch (error) {
      const files = error instanceof NotAMemory ? instructionsIn(realPath(folder)) : [];
      if (files.length === 0) throw error;
      printLines(["This project has no memory yet.", ...instructionLines(files, paint())]);
    }
    return 0;
  },
});

export const reportCommand = defineCommand({
  name: "report",
  operand: "[dir]",
  describe: "Write one offline HTML page about a memory",
  options: {
    out: { type: "string", describe: "The file to write (required): a new one, or an earlier report" },
    since: { type: "string", describe: "List every change since a commit, a date, or a time ago such as 7d" },
    layout: layoutOption,
  },
  examples: [
    ["report --out memory.html", "Its health, its recent changes, and what the model sees"],
    ["report --since 7d --out week.html", "A weekly review"],
  ],

  async run([dir], { out, since, layout }): Promise<ExitCode> {
    if (!out) throw new DoctorError("report needs a file to write: memfs-doctor report --out FILE");
    const folder = dirFrom(dir, layout);
    await withProgress("Checking…", (onProgress) =>
      report(folder, { out, since, layout, onProgress, forPerson: process.stdout.isTTY }),
    );
    printLines([printable(`Wrote ${out}`)]);
    return 0;
  },
});

export const explainCommand = defineCommand({
  name: "explain",
  operand: "[rule]",
  describe: "List the rules, or give one's reason and examples",
  options: {},
  examples: [["explain broken-link", "Why it matters, with a wrong and a right example"]],

  run([id]): ExitCode {
    const rules = explain(id, { dir: namedDir(undefined) ?? projectMemory(".") ?? "." });
    printLines((id === undefined ? ruleList(rules) : rules.flatMap(explanation)).map((line) => inert(printable(line))));
    return 0;
  },
});

export const promptCommand = defineCommand({
  name: "prompt",
  operand: "[dir]",
  describe: "Print the rules and limits that the hook enforces, for a system prompt",
  options: { layout: layoutOption },
  examples: [["prompt >> system-prompt.md", "Tell the agent the rules"]],

  run([dir], { layout }): ExitCode {
    print(prompt(dirFrom(dir, layout), { layout }));
    return 0;
  },
});
