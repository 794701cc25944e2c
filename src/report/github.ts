import type { Finding } from "../engine/finding.js";
import { count, printable } from "../util/text.js";
import { type Checked, fullMessage, omittedIn, withPrefixedPaths } from "./checked.js";
import { fairShare, inert, locationOf } from "./text.js";

/** GitHub shows so many errors, and so many warnings, for one step. It drops the others without a word. */
const MAX_ANNOTATIONS = 10;

// The escapes are those of the Actions toolkit's workflow commands.
const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

const isWarning = ({ level }: Finding): boolean => level === "warn";

function annotation(finding: Finding): string {
  const { rule, path, line, column } = finding;
  const file = escapeProperty(path.replace(/[^\r\n]+/g, (part) => printable(part)));
  const properties = `file=${file},line=${line},col=${column},title=memfs-doctor ${rule}`;
  return `::${isWarning(finding) ? "warning" : "error"} ${properties}::${escapeData(fullMessage(finding))}`;
}

const logLine = (finding: Finding): string =>
  inert(`${finding.level} ${finding.rule} at ${locationOf(finding)}: ${fullMessage(finding)}`);

export function githubAnnotations(runs: readonly Checked[]): string {
  const findings = withPrefixedPaths(runs);
  const failures = runs.flatMap(({ error }) => (error ? `::error title=memfs-doctor::${escapeData(error)}` : []));
  const errors = findings.filter((finding) => !isWarning(finding));
  const shown = new Set([
    ...fairShare(errors, Math.max(0, MAX_ANNOTATIONS - failures.length)),
    ...fairShare(findings.filter(isWarning), MAX_ANNOTATIONS),
  ]);
  const others = findings.filter((finding) => !shown.has(finding));
  const leftOut = others.length + omittedIn(runs);
  const notice = `::notice title=memfs-doctor::Left out of the annotations: ${count(leftOut, "more finding")}. GitHub shows ${MAX_ANNOTATIONS} errors and ${MAX_ANNOTATIONS} warnings a step. See the step's log.`;
  const lines = [
    ...Array.from(shown, annotation),
    ...failures,
    ...others.map(logLine),
    ...(leftOut > 0 ? [notice] : []),
  ];
  return lines.map((line) => `${line}\n`).join("");
}
