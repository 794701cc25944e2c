import { unjournaledInstructions } from "../api/find-memory.js";
import { type ForgetOptions, type ForgottenIn, forget } from "../api/forget.js";
import { namedList } from "../engine/mask.js";
import { inert } from "../report/text.js";
import { groupBy, sum, unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { clip, count, printable, shown } from "../util/text.js";
import { defineCommand, dirsFrom, type ExitCode, isAboutProject, layoutOption } from "./command.js";
import { confirm, isInteractive, paint, printError, printLines, withProgress } from "./terminal.js";

const MAX_FACT = 200;

/** The part of a long fact that holds the text, and how much goes with it. */
function excerptOf(fact: string, grep = ""): string {
  if (fact.length <= MAX_FACT) return fact;
  const start = Math.max(0, fact.toLowerCase().indexOf(grep.trim().toLowerCase()) - MAX_FACT / 2);
  return `${start > 0 ? "…" : ""}${clip(fact.slice(start).toWellFormed(), MAX_FACT)} (all ${count(fact.length, "character")})`;
}

/** Nothing is left out of the list, since the person agrees to all of it. */
function previewOf({ dir, facts, notes }: ForgottenIn, grep: string | undefined, isDone: boolean): string[] {
  const lines = [
    ...notes.map(
      ({ path, to }) =>
        `  ${shown(path)}: ${to ? `its name, which becomes ${shown(to)}` : "the whole note, in every version"}`,
    ),
    ...[...groupBy(facts, ({ path }) => path)].flatMap(([path, own]) => [
      `  ${shown(path)}`,
      ...own.map(({ text, stands }) => `    - ${excerptOf(text, grep)}${stands ? "" : " (an earlier version)"}`),
    ]),
  ];
  return lines.length > 0
    ? [paint().strong(printable(`${isDone ? "Erased" : "To be erased"} from ${dir}:`)), ...lines.map(printable)]
    : [];
}

const limitsOf = (memories: readonly ForgottenIn[]): string[] =>
  [
    "It cannot reach:",
    ...memories.flatMap(({ dir, left }) =>
      left.length > 0 ? `  ${namedList(left, [], 20)} in ${dir}, which you must edit yourself` : [],
    ),
    ...unique(memories.flatMap(({ outOfReach }) => outOfReach)).map((clause) => `  ${clause}`),
    "  reports and backups that you have made",
  ].map(printable);

/** Nothing but a journal shows that a folder's instruction files are a memory, so the others are given their layout. */
function scopesOf(
  operand: string | undefined,
  { all, layout }: { all?: boolean; layout?: string },
): (ForgetOptions & { dirs: string[] })[] {
  const dirs = all ? [] : dirsFrom(operand, layout);
  const places = all || isAboutProject(operand, layout) ? unjournaledInstructions(".") : [];
  const others = places.map(({ dir, instructions }) => ({
    dirs: [dir],
    layout: instructions,
    all: false,
  }));
  return dirs[0] === "." && others.length > 0 ? others : [{ dirs }, ...others];
}

export default defineCommand({
  name: "forget",
  operand: "[dir]",
  describe: "Erase facts or a note for good, from the journal too",
  options: {
    grep: { type: "string", describe: "Erase the facts that hold this text, in any case" },
    path: { type: "string", describe: "Erase this note, with its name and its index lines" },
    all: { type: "boolean", describe: "In every memory on this machine" },
    yes: { type: "boolean", describe: "Do not ask first" },
    "dry-run": { type: "boolean", describe: "Only show what would be erased" },
    layout: layoutOption,
  },
  examples: [
    ["forget --grep 'Dana Reyes'", "Show those facts, and erase them after a yes"],
    ["forget --path user_health.md", "The same for a whole note"],
  ],

  async run([operand], { yes, "dry-run": dryRun, ...options }): Promise<ExitCode> {
    if (options.all && operand) throw new DoctorError("give either a folder or --all");
    const scopes = scopesOf(operand, options);
    const failed = new Set<string>();
    const run = (status: string, yes: boolean): ForgottenIn[] => {
      const results = withProgress(status, () =>
        scopes.map(({ dirs, ...own }) => forget(dirs, { ...options, ...own, yes })),
      );
      for (const { dir, reason } of results.flatMap(({ failures }) => failures).filter(({ dir }) => !failed.has(dir))) {
        failed.add(dir);
        printError(`${dir} was left out: ${reason}`);
      }
      return results.flatMap(({ memories }) => memories);
    };
    const isAgreed = !!yes && !dryRun;
    const found = run(isAgreed ? "Erasing…" : "Searching every version…", isAgreed);
    if (found.length === 0) {
      printLines(["No note, and no version in the journal, holds that. Commits and transcripts were not searched."]);
      return failed.size > 0 ? 2 : 0;
    }
    printLines(
      [...found.flatMap((each) => previewOf(each, options.grep, isAgreed)), "", ...limitsOf(found), ""].map(inert),
    );
    if (!yes && !dryRun && !isInteractive())
      throw new DoctorError("nothing was erased. This cannot be undone, so add --yes to confirm it");
    if (dryRun || !(yes || (await confirm("This cannot be undone. Erase it?")))) {
      printLines(["Nothing was erased."]);
      return dryRun ? 0 : 1;
    }
    const erased = isAgreed ? found : run("Erasing…", true);
    const [facts, notes] = [sum(erased.map((each) => each.facts.length)), erased.flatMap((each) => each.notes)];
    const whole = notes.filter(({ to }) => !to).length;
    const parts = [
      whole > 0 && count(whole, "note"),
      facts > 0 && count(facts, "fact"),
      notes.length > whole && count(notes.length - whole, "name"),
    ];
    const left = erased.flatMap((each) => each.left);
    printLines([
      `Erased ${parts.filter(Boolean).join(" and ") || "nothing"}.`,
      left.length > 0 && `It still stands in ${namedList(left, [], 20)}. Take it out there, and run this again.`,
    ]);
    return failed.size > 0 ? 2 : left.length > 0 ? 1 : 0;
  },
});
