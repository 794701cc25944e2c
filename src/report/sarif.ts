import { RULES } from "../../rules/index.js";
import type { Finding, Severity } from "../engine/finding.js";
import { count, digits } from "../util/text.js";
import { VERSION } from "../version.js";
import { type Checked, fullMessage, omittedIn, type RuleSummary, withPrefixedPaths } from "./checked.js";
import { fairShare } from "./text.js";

/** GitHub rejects a whole file that has more. */
const MAX_RESULTS = 25_000;

const levelOf = (level: Severity): string => (level === "warn" ? "warning" : "error");

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({ text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });

const descriptorOf = ({ id, level, summary, why }: RuleSummary): object => ({
  id,
  shortDescription: plain(summary),
  fullDescription: plain(why ?? summary),
  help: plain(why ? `${summary} ${why}` : summary),
  defaultConfiguration: { level: levelOf(level) },
});

/** Ours, and then the memories' own. One that only the start of a range had is known by its findings. */
function rulesOf(runs: readonly Checked[], findings: readonly Finding[]): Map<string, RuleSummary> {
  const rules = new Map<string, RuleSummary>();
  const met = findings.map(({ rule, level, hint }) => ({ id: rule, level, summary: hint }));
  for (const rule of [...RULES, ...runs.flatMap((run) => run.rules ?? []), ...met]) {
    if (!rules.has(rule.id)) rules.set(rule.id, rule);
  }
  return rules;
}

function resultOf(finding: Finding, ruleIds: readonly string[]): object {
  const { rule, level, path, line, column, endLine, endColumn, fingerprint } = finding;
  // Without an end, a region reaches to the end of its line, which suits a finding about a whole file.
  const end = endLine > line || endColumn > column ? { endLine, endColumn } : {};
  const physicalLocation = {
    artifactLocation: { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
    region: { startLine: line, startColumn: column, ...end },
  };
  return {
    ruleId: rule,
    ruleIndex: ruleIds.indexOf(rule),
    level: levelOf(level),
    message: plain(fullMessage(finding)),
    locations: [{ physicalLocation }],
    partialFingerprints: { "memfsDoctor/v1": fingerprint },
  };
}

export function sarifLog(runs: readonly Checked[]): object {
  const all = withPrefixedPaths(runs);
  const findings = fairShare(all, MAX_RESULTS);
  const rules = rulesOf(runs, findings);
  const ruleIds = [...rules.keys()];
  const failures = runs.flatMap(({ error }) => (error ? { level: "error", message: plain(error) } : []));
  const leftOut = all.length - findings.length + omittedIn(runs);
  const remark = `Left out: ${count(leftOut, "more finding")}. This file lists at most ${digits(MAX_RESULTS)}, the most severe first, and only the first ones of a rule in one file.`;
  const notifications = [...failures, ...(leftOut > 0 ? [{ level: "warning", message: plain(remark) }] : [])];
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "memfs-doctor", version: VERSION, rules: Array.from(rules.values(), descriptorOf) } },
        columnKind: "utf16CodeUnits",
        invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications }],
        results: findings.map((finding) => resultOf(finding, ruleIds)),
      },
    ],
  };
}
