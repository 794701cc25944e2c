import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Masked, mask, quote } from "../engine/mask.js";
import { subjectsOf } from "../git/messages.js";
import { type Listed, timelineOf } from "../history/timeline.js";
import { journalHistory } from "../journal/history.js";
import type { Memory } from "../memory/memory.js";
import { rulesOf } from "../memory/rule.js";
import { MAX_FILES, MOST_CHANGES } from "../report/html/changes.js";
import { isReport, reportHtml } from "../report/html/page.js";
import type { LogEntry } from "../report/log.js";
import type { Report } from "../report/view.js";
import { DoctorError, unlessUnreadable } from "../util/errors.js";
import { writeAtomically } from "../util/files.js";
import { clip, shown } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import { loadedFiles } from "./context.js";
import { type HealthOptions, healthOf } from "./health.js";
import { entriesOf, logEntries } from "./log.js";
import { beliefsOf } from "./view/beliefs.js";
import { givenToModel } from "./view/budget.js";
import { recentChanges } from "./view/changes.js";
import { growthOf } from "./view/growth.js";
import { secretsInCommits } from "./view/past-secrets.js";
import { reachOfNotes } from "./view/reach.js";

export interface ReportOptions extends HealthOptions {
  /** List every change since then: a commit, a date, or a time ago such as `7d`. */
  since?: string | undefined;
  /** The file to write the page to. It must be new, or an earlier report. */
  out?: string | undefined;
}

const LATEST_CHANGES = 30;
const MAX_SUBJECT = 100;

const summariesOf = (memory: Memory, ids: ReadonlySet<string>): Report["rules"] =>
  Object.fromEntries(
    rulesOf(memory)
      .filter(({ rule }) => ids.has(rule.id))
      .map(({ rule }) => [rule.id, { summary: mask(rule.summary, []), isAboutReach: rule.topic === "unindexed" }]),
  );

/** A first commit of more notes takes too long to read, and its facts are called older than the history. */
const MAX_FIRST_NOTES = 2000;

function historyPart(memory: Memory, dir: string, since: string | undefined) {
  const reading = { limit: MOST_CHANGES, withoutFirst: memory.notes.length > MAX_FIRST_NOTES, onUnreadable() {} };
  const steps = unlessUnreadable(
    () => timelineOf(memory, reading),
    () => [],
  );
  const selection = { patch: true, maxPatches: MAX_FILES };
  // What a history began with is no change.
  const isFirst = ({ change, source, background }: Listed): boolean =>
    source === "commit" && change.before.paths.length === 0 && background.whole().paths.length === 0;
  const changed = steps.filter((step, index) => index < steps.length - 1 || !isFirst(step));
  const latest = (): LogEntry[] => {
    const listed = entriesOf(memory, changed.slice(0, LATEST_CHANGES), selection);
    const accidents = unlessUnreadable(
      () => recentChanges(memory, { ...selection, limit: 0 }),
      () => [],
    );
    return [...listed, ...accidents.filter(({ id }) => !listed.some((entry) => entry.id === id))];
  };
  const changes =
    since === undefined
      ? latest()
      : logEntries(memory, { ...selection, since, limit: MOST_CHANGES, withoutFirst: true });
  const starts = [
    steps.at(-1)?.time,
    steps.length < MOST_CHANGES ? journalHistory(dir)?.versions().at(-1)?.time : undefined,
  ];
  const known = starts.filter((time) => time !== undefined);
  return {
    changes,
    moreChanges: changes.length < changed.length || changes.length >= MOST_CHANGES,
    totalChanges: changed.length,
    historyStart: known.length > 0 ? Math.min(...known) : undefined,
    beliefs: beliefsOf(memory, steps),
  };
}

/** No report is larger, and a larger file is not worth reading to find that out. */
const MAX_BYTES = 256 * 1024 * 1024;

/** Throws unless writing to `out` can lose nothing, and adds nothing that an agent would read as memory. */
function requireReportFile(out: string): void {
  const refuse = (reason: string): never => {
    throw new DoctorError(`${shown(out)} ${reason}, so no report was written. Name an .html file that is new`);
  };
  if (/\.(md|json)$/i.test(out)) refuse("would pose as a note or as settings");
  if (!existsSync(dirname(resolve(out)))) refuse("is in a folder that does not exist");
  const stats = lstatSync(out, { throwIfNoEntry: false });
  if (!stats) return;
  if (stats.isSymbolicLink()) refuse("is a symlink");
  if (!stats.isFile()) refuse("is not a file");
  const isOurs = stats.size === 0 || (stats.size < MAX_BYTES && isReport(readFileSync(out, "utf8")));
  if (!isOurs) refuse("is not one of our reports");
}

/** The health of a memory, with the words of each change, its growth and all its notes. */
export async function report(dir: string, options: ReportOptions = {}): Promise<Report> {
  const { since, out, layout, onProgress } = options;
  if (out !== undefined) requireReportFile(out);
  const { workspace, memory } = openEvenIfGone(dir, { layout });
  const time = Date.now();
  const { page, past } = withFolderIndex(workspace, memory, () => {
    onProgress?.("Reading the history…");
    const history = historyPart(memory, workspace.dir, since);
    const past = secretsInCommits(workspace, memory, onProgress);
    const health = healthOf(workspace, memory, past, options);
    const given = givenToModel(workspace, memory);
    const line = (name: string, ...args: string[]): Masked => mask(memory.command(name, ...args), memory);
    onProgress?.("Measuring core memory over time…");
    const rest = past.hide({
      ...history,
      time,
      since: since === undefined ? undefined : mask(since, memory),
      tree: reachOfNotes(memory).map(([path, reach]) => ({ path: mask(path, memory), reach })),
      growth: unlessUnreadable(
        () => growthOf(workspace, memory, time),
        () => undefined,
      ),
      prompt: loadedFiles(given, [given, memory]),
      commands: {
        fix: line("fix"),
        find: line("log", "--grep", "WORD"),
        report: line("report", "--since", "2000-01-01", "--out", resolve(out ?? "memory.html")),
      },
      rules: summariesOf(memory, new Set(health.findings.map(({ rule }) => rule))),
    });
    return { page: { ...health, ...rest }, past };
  });
  const commits = page.changes.filter(({ source }) => source === "commit").map(({ id }) => id);
  const subjects = workspace.git ? await subjectsOf(workspace.git.repository, commits) : [];
  // A secret is hidden before the text is shortened, which could cut it in two.
  const safe = past
    .hide(subjects)
    .map(([id, subject]): [string, Masked] => [id, clip(quote(subject, memory), MAX_SUBJECT)]);
  const result = { ...page, subjects: Object.fromEntries(safe) };
  if (out === undefined) return result;
  const mode = lstatSync(out, { throwIfNoEntry: false })?.mode;
  writeAtomically(out, reportHtml(result), { mode, flush: false, confirm: () => requireReportFile(out) });
  return result;
}
