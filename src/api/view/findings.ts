import { homedir } from "node:os";
import { join } from "node:path";
import { mayRedact } from "../../edit/redact.js";
import { planSplit } from "../../edit/split/plan.js";
import type { Finding } from "../../engine/finding.js";
import { mask, namedList } from "../../engine/mask.js";
import type { Result } from "../../engine/result.js";
import { coreOf } from "../../memory/core.js";
import type { Memory } from "../../memory/memory.js";
import type { Rule } from "../../memory/rule.js";
import type { Concern } from "../../report/view.js";
import { capLine } from "../../report/wording.js";
import { groupBy, once, unique } from "../../util/collections.js";
import { clip, count } from "../../util/text.js";
import { capUse } from "./budget.js";
import { concern } from "./concern.js";

const MAX_PROBLEM = 160;

export const ruleOf = (memory: Memory, { rule: id }: Finding): Rule | undefined =>
  memory.rules.find(({ rule }) => rule.id === id)?.rule;

/** A rule's hints are for the agent. Where that shows, the rule has another for the person. */
export function forThePerson(memory: Memory, findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => {
    const hint = ruleOf(memory, finding)?.personHint;
    return hint ? { ...finding, hint: mask(hint, []) } : finding;
  });
}

const placesOf = (findings: readonly Finding[]): string => namedList(unique(findings.map(({ path }) => path)), [], 2);

const canEdit = ({ layout, config }: Memory): boolean => !layout.ownedByHarness && config.certainty !== "assumed";

function secrets(memory: Memory, findings: readonly Finding[]): Concern {
  const [one, problem] = [findings.length === 1, `${count(findings.length, "secret")} in ${placesOf(findings)}`];
  const rotate = `Rotate ${one ? "it" : "them"} if a model or a remote has seen ${one ? "it" : "them"}.`;
  // A secret in a file's name has no place in the text.
  const isMovable = ({ path, endLine, endColumn }: Finding): boolean =>
    endLine + endColumn > 2 && mayRedact(memory, path);
  const canMove = canEdit(memory) && findings.some(isMovable);
  return concern(memory, "secret", "error", {
    problem: `there ${one ? "is" : "are"} ${problem}`,
    advice: canMove
      ? `${rotate} This moves each value to a file that only you can read:`
      : `${rotate} No command can take ${one ? "it" : "them"} out. This shows what to edit:`,
    command: canMove
      ? memory.command("redact", "--to", join(homedir(), ".config", "agent.env"))
      : memory.command("check"),
  });
}

const CURES = {
  fix: "This repairs what is certain, and loses no word:",
  split: "This moves text, such as sections or an index's oldest entries, to linked notes, and loses no word:",
  check: "This needs an edit, by you or by your agent. To see each place, and what to do there:",
};

/** A full core memory is told by its cap, since its findings go on to list all that is cut off. */
function problemOf(memory: Memory, findings: readonly Finding[]): string {
  const [first, ...others] = findings as [Finding];
  const [fullest] = ruleOf(memory, first)?.topic === "core-pressure" ? coreOf(memory).gauges : [];
  const cap = fullest && capUse(fullest, [memory]);
  const place = first.message.includes(first.path) ? "" : ` (${first.rule} in ${placesOf([first])})`;
  const problem = cap
    ? `core memory is at ${cap.percent}% of its cap, with ${capLine(cap)}`
    : clip(first.message, MAX_PROBLEM) + place;
  return others.length > 0 ? `${problem}, and ${count(others.length, "more finding")}` : problem;
}

/** One concern for each command that deals with some of the findings. */
export function findingConcerns(memory: Memory, { findings }: Result): Concern[] {
  const split = once(() => planSplit(memory));
  const isSplittable = (finding: Finding): boolean => {
    const topic = ruleOf(memory, finding)?.topic;
    if (topic === "file-size") return split().changes.has(finding.path);
    return topic === "core-pressure" && [...split().changes.keys()].some(memory.isCore);
  };
  const cureOf = (finding: Finding): keyof typeof CURES | "secret" | "settings" => {
    const topic = ruleOf(memory, finding)?.topic;
    if (topic === "secret" || (topic === "settings" && finding.level !== "warn")) return topic;
    if (!canEdit(memory)) return "check";
    return finding.fixable ? "fix" : isSplittable(finding) ? "split" : "check";
  };
  const isGuess = memory.config.certainty === "assumed";
  const levelOf = ({ level }: Finding): Concern["level"] => (level === "warn" || isGuess ? "warn" : "error");
  const byCure = groupBy(findings, cureOf);
  const held = byCure.get("secret");
  const others = (["settings", "fix", "split", "check"] as const).flatMap((group) => {
    const own = byCure.get(group);
    if (!own) return [];
    const [kind, cure] = group === "settings" ? ([group, "check"] as const) : (["findings", group] as const);
    const words = { problem: problemOf(memory, own), advice: CURES[cure], command: memory.command(cure) };
    return concern(memory, kind, levelOf(own[0] as Finding), words);
  });
  return held ? [secrets(memory, held), ...others] : others;
}
