import { join } from "node:path";
import { type Accepted, BASELINE_FILE, type BaselineFile } from "../config/baseline.js";
import { requireKnownLayout } from "../config/config.js";
import { canBeAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { type Masked, mask } from "../engine/mask.js";
import { detectAll } from "../engine/run-rules.js";
import { requireRepository } from "../git/repository.js";
import type { LayoutName } from "../layouts/index.js";
import type { Rule } from "../memory/rule.js";
import { compareText } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { ensureFile } from "../util/files.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import { checkHistory } from "./check-history.js";

export interface BaselineOptions {
  /** Instead, record the secrets that only the history holds as rotated. */
  history?: boolean | undefined;
  layout?: LayoutName | undefined;
  /** Your own rules, whose findings are accepted too. */
  rules?: readonly Rule[] | undefined;
}

export interface Baselined {
  file: Masked;
  /** How many findings it accepts now, how many of them are new to it, and how many it dropped as mended. */
  accepted: number;
  added: number;
  dropped: number;
  rotated: number;
  /** Secrets that are still in the files, which it never accepts. */
  secrets: number;
}

/** In an order that does not depend on lines, so that the file's diff shows only what changed. */
const entriesFor = (findings: readonly Finding[]): Accepted[] =>
  findings
    .map(({ rule, path, fingerprint }) => ({ rule, path, fingerprint }))
    .sort((a, b) => compareText(Object.values(a).join("\0"), Object.values(b).join("\0")));

/** One entry a line, which keeps diffs and merges small. */
function fileText({ version, findings, rotated }: BaselineFile): string {
  const list = (entries: Accepted[]): string =>
    `[${entries.map((entry) => `\n    ${JSON.stringify(entry)}`).join(",")}${entries.length > 0 ? "\n  " : ""}]`;
  return `{\n  "version": ${version},\n  "findings": ${list(findings)},\n  "rotated": ${list(rotated)}\n}\n`;
}

/** Accepts today's findings, so that only new ones are listed and can fail a check. */
export function baseline(dir: string, { history, layout, rules }: BaselineOptions = {}): Baselined {
  const workspace = openWorkspace(dir);
  const memory = openFolder(workspace, { layout, rules });
  requireKnownLayout(memory.config);
  const { limits, settings, baseline: earlier } = memory;
  const problem = [limits, settings, earlier].flatMap(({ problems }) => problems).find(({ mild }) => !mild);
  if (problem) throw new DoctorError(`no baseline was written, because ${problem.path} ${problem.message}`);

  const detections = detectAll(memory);
  const findings = history
    ? earlier.findings
    : entriesFor(detections.filter(canBeAccepted).map(({ finding }) => finding()));
  const search = { layout, withBaseline: false, onlyRemoved: true };
  const rotated = history
    ? entriesFor(checkHistory(requireRepository(dir, "--history"), search).findings)
    : earlier.rotated;
  const file = join(workspace.dir, BASELINE_FILE);
  ensureFile(file, fileText({ version: 1, findings, rotated }));

  const known = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  const kept = findings.filter(({ fingerprint }) => known.has(fingerprint)).length;
  return {
    file: mask(file, memory),
    accepted: findings.length,
    added: findings.length - kept,
    dropped: known.size - kept,
    rotated: rotated.length,
    secrets: detections.filter(({ rule }) => rule.topic === "secret").length,
  };
}
