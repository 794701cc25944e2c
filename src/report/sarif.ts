import { RULE_IDS, RULES } from "../../rules/index.js";
import type { Severity } from "../engine/finding.js";
import { VERSION } from "../version.js";
import { type Checked, fullMessage, withPrefixedPaths } from "./checked.js";

const levelOf = (level: Severity): string => (level === "warn" ? "warning" : "error");

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({ text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });

export function sarifLog(runs: readonly Checked[]): object {
  const rules = RULES.map(({ id, level, summary, why = "" }) => ({
    id,
    shortDescription: plain(summary),
    fullDescription: plain(why),
    help: plain(`${summary} ${why}`),
    defaultConfiguration: { level: levelOf(level) },
  }));
  const results = withPrefixedPaths(runs).map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: RULE_IDS.indexOf(finding.rule),
    level: levelOf(finding.level),
    message: plain(fullMessage(finding)),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: finding.path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
          region: { startLine: finding.line, startColumn: finding.column },
        },
      },
    ],
  }));
  const failures = runs.flatMap(({ error }) => (error ? { level: "error", message: plain(error) } : []));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "memfs-doctor", version: VERSION, rules } },
        columnKind: "utf16CodeUnits",
        invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: failures }],
        results,
      },
    ],
  };
}
