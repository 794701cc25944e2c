import { relative, sep } from "node:path";
import { RULES } from "../../rules/index.js";
import { check, ownRulesOf, repositoryPrefix } from "../api/check.js";
import type { Finding } from "../engine/finding.js";
import type { Result, Summary } from "../engine/result.js";
import { LAYOUTS } from "../layouts/index.js";
import type { Checked } from "../report/checked.js";
import { githubAnnotations } from "../report/github.js";
import { jsonText, resultJson } from "../report/json.js";
import { sarifLog } from "../report/sarif.js";
import { resultText } from "../report/text.js";
import { isMarkdown } from "../util/paths.js";
import { digits, printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, suggestion } from "./command.js";
import { loadRules, rulesOption } from "./rules-option.js";
import { errorText, paint, print, printError, withProgress } from "./terminal.js";

/** A commit is stopped only by what blocks; any other check fails on errors too. */
export function fails({ block, error, warn }: Summary, { staged = false, strict = false } = {}): boolean {
  return block + (staged && !strict ? 0 : error) + (strict ? warn : 0) > 0;
}

/** Annotations are placed from the top of the repository. In a fleet, or without one, they start where we run. */
function pathPrefix(dir: string, isFleet: boolean): string {
  const fromHere = relative(".", dir).replaceAll(sep, "/");
  const isBelow = fromHere !== "" && !fromHere.startsWith("..");
  if (isBelow && isFleet) return `${repositoryPrefix(".") ?? ""}${fromHere}/`;
  return repositoryPrefix(dir) ?? (isBelow ? `${fromHere}/` : "");
}

/** The commands that would mend some of the findings, as sentences. */
export function curesFor({ layout, findings, summary }: Result, dir: string | undefined, chosen?: string): string[] {
  const total = summary.block + summary.error + summary.warn;
  const which = summary.fixable < total ? `${digits(summary.fixable)} of them` : total === 1 ? "it" : "them";
  const isEditable = !LAYOUTS.find(({ name }) => name === layout)?.ownedByHarness;
  const secretRule = RULES.find(({ topic }) => topic === "secret")?.id;
  // A secret in a file's name has no place in the text.
  const isMovable = ({ rule, path, endLine, endColumn }: Finding): boolean =>
    rule === secretRule && isMarkdown(path) && (endLine > 1 || endColumn > 1);
  return [
    summary.fixable > 0 && `To repair ${which}, run: ${suggestion("fix", dir, chosen)}`,
    isEditable &&
      findings.some(isMovable) &&
      `To move secrets to a private file, run: ${suggestion("redact", dir, chosen)} --to ~/.config/agent.env`,
  ].filter((line) => line !== false);
}

const jsonOf = ({ result, error }: Checked): object => (result ? resultJson(result) : { version: 1, error });

export default defineCommand({
  name: "check",
  operand: "[dir..]",
  describe: "Check one memory or several",
  options: {
    staged: { type: "boolean", describe: "Judge what is staged, as the hook does" },
    ref: { type: "string", describe: "Check this commit instead of the work tree" },
    since: { type: "string", describe: "Keep only what is new since this commit, date or time ago, such as 7d" },
    history: { type: "boolean", describe: "Search every past commit for secrets" },
    layout: layoutOption,
    rules: rulesOption,
    format: { type: "string", choices: ["text", "json", "sarif", "github"], describe: "Output format (default: text)" },
    strict: { type: "boolean", describe: "Fail on warnings too" },
    "no-cache": { type: "boolean", describe: "Check every file anew, and store nothing" },
  },
  examples: [
    ["check", "The work tree of $MEMORY_DIR, or of this folder"],
    ["check --since origin/main", "Only what this branch broke"],
    ["check --format json agents/*", "A fleet of memories"],
  ],

  async run(operands, { format = "text", strict, "no-cache": noCache, rules: file, ...options }): Promise<ExitCode> {
    const rules = await loadRules(file);
    const dirs = operands.length > 0 ? operands : [dirFrom(undefined, options.layout)];
    const isFleet = dirs.length > 1;
    const runs = withProgress("Checking…", (update) =>
      dirs.map((dir, index): Checked => {
        if (isFleet) update(`Checking ${index + 1} of ${dirs.length}: ${dir}`);
        const onProgress = (done: number, total: number): void =>
          update(`Reading version ${digits(done)} of ${digits(total)}`);
        try {
          const result = check(dir, { ...options, rules, cache: !noCache, onProgress });
          const prefix = format === "sarif" || format === "github" ? pathPrefix(dir, isFleet) : "";
          return { dir, result, prefix, rules: format === "sarif" ? ownRulesOf(dir, { ...options, rules }) : [] };
        } catch (error) {
          return { dir, prefix: "", error: errorText(error) };
        }
      }),
    );

    if (format === "sarif") print(jsonText(sarifLog(runs)));
    if (format === "github") print(githubAnnotations(runs));
    if (format === "json" && isFleet) print(jsonText(runs.map((run) => ({ dir: run.dir, ...jsonOf(run) }))));
    for (const { dir, result, error } of runs) {
      if (!result) printError(isFleet ? `${dir}: ${error}` : error);
      else if (format === "json" && !isFleet) print(jsonText(resultJson(result)));
      else if (format === "text") {
        const cures = options.ref || options.history ? [] : curesFor(result, operands[0] && dir, options.layout);
        print(`${isFleet ? paint().strong(`== ${printable(dir)}\n`) : ""}${resultText(result, paint(), cures)}`);
      }
    }
    if (runs.some(({ error }) => error)) return 2;
    return runs.some(({ result }) => result && fails(result.summary, { staged: options.staged, strict })) ? 1 : 0;
  },
});
