import { type Masked, mask, quote } from "../engine/mask.js";
import { subjectsOf } from "../git/log.js";
import type { Memory } from "../memory/memory.js";
import { reportHtml } from "../report/html/page.js";
import type { Report } from "../report/view.js";
import { DoctorError } from "../util/errors.js";
import { clip } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderCache } from "../workspace/open.js";
import { examine, type HealthOptions, unlessUnreadable } from "./health.js";
import { growthOf } from "./view/growth.js";
import { withoutValues } from "./view/past-secrets.js";
import { reachOfNotes } from "./view/reach.js";
import { requireReportFile, writeReportFile } from "./view/report-file.js";

export interface ReportOptions extends HealthOptions {
  /** List every change since then: a commit, a date, or a time ago such as `7d`. */
  since?: string | undefined;
  /** The file to write the page to. It must be new, or an earlier report. */
  out?: string | undefined;
}

const LATEST_CHANGES = 30;
const MOST_CHANGES = 2000;
const MAX_SUBJECT = 100;

const rulesOf = ({ rules }: Memory, ids: ReadonlySet<string>): Report["rules"] =>
  Object.fromEntries(
    rules
      .filter(({ rule }) => ids.has(rule.id))
      .map(({ rule }) => [rule.id, { summary: mask(rule.summary, []), isAboutReach: rule.topic === "unindexed" }]),
  );

/** The health of a memory, with the words of each change, its growth and all its notes. */
export async function report(dir: string, options: ReportOptions = {}): Promise<Report> {
  const { since, out, layout, onProgress } = options;
  if (since === "") throw new DoctorError("--since needs a commit, a date, or a time ago such as 7d");
  if (out !== undefined) requireReportFile(out);
  const { workspace, memory } = openEvenIfGone(dir, { layout });
  const time = Date.now();
  const { view, pastValues } = withFolderCache(workspace, memory, () => {
    const limit = since === undefined ? LATEST_CHANGES : MOST_CHANGES;
    const { health, pastValues, hasMore } = examine(workspace, memory, { since, limit, patch: true }, options);
    onProgress?.("Measuring core memory over time…");
    const view = {
      ...health,
      time,
      since: since === undefined ? undefined : mask(since, memory),
      moreChanges: hasMore,
      rules: rulesOf(memory, new Set(health.findings.map(({ rule }) => rule))),
      tree: reachOfNotes(memory).map(([path, reach]) => ({ path: mask(path, memory), reach })),
      growth: unlessUnreadable(() => growthOf(workspace, memory, time)),
    };
    return { view, pastValues };
  });
  const commits = view.changes.filter(({ source }) => source === "commit").map(({ id }) => id);
  const subjects = workspace.git ? await subjectsOf(workspace.git.repository, commits) : [];
  const safe = subjects.map(([id, subject]): [string, Masked] => [id, clip(quote(subject, memory), MAX_SUBJECT)]);
  const result = withoutValues({ ...view, subjects: Object.fromEntries(safe) }, pastValues);
  if (out !== undefined) writeReportFile(out, reportHtml(result));
  return result;
}
