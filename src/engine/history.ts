import secret from "../../rules/secret.js";
import type { PastChange } from "../git/history.js";
import { Memory } from "../memory/memory.js";
import { type Content, EMPTY_TREE, isRegular, type Tree } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { type Finding, findingOf, type Result, summarize } from "./findings.js";
import { activeRules, type Detection, runChecks } from "./run-rules.js";
import { Scope } from "./scope.js";

const MAX_FINDINGS = 1000;

const unscanned = (path: string): Detection["problem"] => ({
  path,
  message: "this version of the file is too large to scan for secrets",
  hint: "Have the person read it",
});

/**
 * The secrets in past versions of a memory's files, each with the commit that first put it in that file. `changes`
 * come oldest first, and `read` is asked for each blob once. A secret that `base` has at the same path is not reported.
 */
export function secretsInHistory(
  terms: Memory,
  changes: readonly PastChange[],
  read: (ids: string[]) => Iterable<[string, Content]>,
  base: Tree = EMPTY_TREE,
): Result {
  const rules = activeRules(terms).filter(({ rule }) => rule === secret);
  const scanned = changes.filter(({ entry, path }) => isRegular(entry) && !terms.settings.isIgnored(path));
  const versions = groupBy(scanned, ({ entry }) => entry?.id ?? "");
  const earlier = new Memory(base, terms);
  const seen = new Set<string>();
  const findings: Finding[] = [];
  const all: Detection[] = [];

  for (const [id, content] of read([...versions.keys()])) {
    const [{ path, commit }] = versions.get(id) as [PastChange];
    const version = new Memory({ files: new Map([[path, { mode: "file" }]]), read: () => content }, terms);
    const document = version.document(path);
    const skipped =
      document?.tooLarge && !document.binary ? rules.map((each) => ({ ...each, problem: unscanned(path) })) : [];
    for (const detection of [...skipped, ...runChecks(version, new Scope(version), undefined, rules)]) {
      const { start, end } = detection.problem;
      const value = start === undefined ? "" : (document?.text.slice(start, end) ?? "");
      if (seen.has(`${path}\0${value}`) || (value && earlier.document(path)?.text.includes(value))) continue;
      seen.add(`${path}\0${value}`);
      const hint = value
        ? "Tell the person to rotate it: deleting the file does not take it out of the history"
        : undefined;
      if (all.push(detection) > MAX_FINDINGS) continue;
      const finding = findingOf(version, detection);
      findings.push({ ...finding, hint: hint ?? finding.hint, commit });
    }
  }
  const files = new Set(scanned.map(({ path }) => path)).size;
  return { layout: terms.layout.name, findings, summary: summarize(all, files, 0, all.length - findings.length) };
}
