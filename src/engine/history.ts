import type { PastChange } from "../git/history.js";
import { Memory } from "../memory/memory.js";
import type { Problem } from "../memory/rule.js";
import { type Content, EMPTY_TREE, isRegular, type Tree } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { type Detection, detectionsOf } from "./detection.js";
import type { Finding } from "./finding.js";
import { identifier, masked } from "./mask.js";
import { type Result, resultWith } from "./result.js";
import { checkFile } from "./run-rules.js";

const MAX_FINDINGS = 1000;

const ROTATE = masked`Tell the person to rotate it: deleting the file does not take it out of the history`;

const unscanned = (path: string): Problem => ({
  path,
  message: "this version of the file is too large to scan for secrets",
  hint: "Have the person read it",
});

/**
 * The secrets in past versions of a memory's files, each with the commit that first put it in that file. `changes`
 * come oldest first, and `read` is asked for each blob once. A secret that `base` has at the same path is not reported.
 */
export function secretsInHistory(
  memory: Memory,
  changes: readonly PastChange[],
  read: (ids: string[]) => Iterable<[string, Content]>,
  base: Tree = EMPTY_TREE,
): Result {
  const config = { ...memory.config, rules: memory.config.rules.filter(({ topic }) => topic === "secret") };
  const scanned = changes.filter(({ after, path }) => isRegular(after) && !memory.settings.isIgnored(path));
  const versions = groupBy(scanned, ({ after }) => after?.id ?? "");
  const earlier = memory.at(base);
  const seen = new Set<string>();
  const findings: Finding[] = [];
  const all: Detection[] = [];

  for (const [id, content] of read([...versions.keys()])) {
    const [{ path, commit }] = versions.get(id) as [PastChange];
    const version = new Memory({ files: new Map([[path, { mode: "file" }]]), read: () => content }, config);
    const document = version.document(path);
    const isSkipped = document?.tooLarge && !document.binary;
    const skipped = isSkipped ? version.rules.flatMap((each) => detectionsOf(version, each, [unscanned(path)])) : [];
    for (const detection of [...skipped, ...checkFile(version, "file", path)]) {
      const { start, end } = detection.problem;
      const value = start === undefined ? "" : (document?.text.slice(start, end) ?? "");
      if (seen.has(`${path}\0${value}`) || (value && earlier.document(path)?.text.includes(value))) continue;
      seen.add(`${path}\0${value}`);
      if (all.push(detection) > MAX_FINDINGS) continue;
      const finding = detection.finding();
      findings.push({ ...finding, hint: value ? ROTATE : finding.hint, commit: identifier(commit) });
    }
  }
  return resultWith(memory, findings, all, { files: new Set(scanned.map(({ path }) => path)).size });
}
