import { homedir } from "node:os";
import { join } from "node:path";
import { canList } from "../../edit/indexing.js";
import { mayRedact, mayUntrack } from "../../edit/redact.js";
import { canSplit } from "../../edit/split/plan.js";
import type { Finding } from "../../engine/finding.js";
import { MASK, mask, namedList } from "../../engine/mask.js";
import type { Result } from "../../engine/result.js";
import { coreOf } from "../../memory/core.js";
import type { Memory } from "../../memory/memory.js";
import { storedQuery } from "../../memory/query.js";
import type { Rule } from "../../memory/rule.js";
import { rulesOf } from "../../memory/rule.js";
import type { Concern } from "../../report/view.js";
import { capLine } from "../../report/wording.js";
import { groupBy, oncePerKey, sum, unique } from "../../util/collections.js";
import { clip, count } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { capUse } from "./budget.js";
import { concern, type Words } from "./concern.js";

const MAX_PROBLEM = 160;

export const ruleOf = (memory: Memory, { rule: id }: Finding): Rule | undefined =>
  rulesOf(memory).find(({ rule }) => rule.id === id)?.rule;

const redactLine = (memory: Memory, ...options: string[]): string =>
  memory.command("redact", "--to", join(homedir(), ".config", "agent.env"), ...options);

/** A finding's path is masked where it holds a secret. */
const fileOf = (memory: Memory, { path }: Finding): string =>
  path.includes(MASK) ? (memory.paths.find((each) => mask(each, memory) === path) ?? path) : path;

/** A secret in a file's name has no place in the text. */
const isInText = ({ endLine, endColumn }: Finding): boolean => endLine + endColumn > 2;

const isMovable = (memory: Memory, finding: Finding): boolean =>
  canEdit(memory) && isInText(finding) && mayRedact(memory, fileOf(memory, finding));

/** A rule's hints speak to the agent. Where the person needs other words, the rule has a `personHint`. */
export function forThePerson(memory: Memory, findings: readonly Finding[]): Finding[] {
  const safe = oncePerKey((hint) => mask(hint, []));
  return findings.map((finding) => {
    const { topic, personHint } = ruleOf(memory, finding) ?? {};
    const removal = (): string =>
      isMovable(memory, finding) ? `To move it out, run: ${redactLine(memory)}` : "Take it out by hand";
    const hint =
      topic === "secret" ? `If it was ever committed or sent to a model, rotate it. ${removal()}` : personHint;
    return hint ? { ...finding, hint: safe(hint) } : finding;
  });
}

const placesOf = (findings: readonly Finding[]): string => namedList(unique(findings.map(({ path }) => path)), [], 2);

const canEdit = ({ layout, config }: Memory): boolean => !layout.ownedByHarness && config.certainty !== "assumed";

const placeOf = (dir: string, { path, line }: Finding) => ({ file: join(dir, path), line });

function secrets({ dir, git }: Workspace, memory: Memory, findings: readonly Finding[], total: number): Concern {
  const [them, are] = total === 1 ? ["it", "is"] : ["them", "are"];
  const step = (advice: string, words: Partial<Words>): Concern =>
    concern(memory, "secret", "error", {
      problem: `there ${are} ${count(total, "secret")} in ${placesOf(findings)}`,
      advice: `Rotate ${them} if a model or a remote has seen ${them}. ${advice}`,
      ...words,
    });
  if (findings.some((finding) => isMovable(memory, finding)))
    return step("This moves each value to a file that only you can read:", { command: redactLine(memory) });
  if (git && canEdit(memory) && findings.some((finding) => mayUntrack(memory, fileOf(memory, finding))))
    return step("Only Markdown is ever edited. This keeps such files out of git, and leaves them on this machine:", {
      command: redactLine(memory, "--untrack"),
      other: ["To see each place, and edit it yourself", memory.command("check")],
    });
  const [first] = findings as [Finding];
  const edit = isInText(first) ? "Put the name of a variable in the value's place:" : "Rename it:";
  return step(`No command may change this file, and ${first.message}. ${edit}`, {
    edit: placeOf(dir, first),
    other: ["To see each place", memory.command("check")],
  });
}

const ADVICE = {
  fix: "This repairs what is certain, and loses no word:",
  list: "An index had it once, or is nearly full. This lists each such note in the nearest index:",
  split: "This moves the least text that will do into linked notes, and loses no word:",
  baseline: "That takes an edit, by you or by your agent. To leave it as it is, and hear only of new findings:",
};

/** In the order in which to try them. */
const CURES = ["secret", "settings", "fix", "list", "split", "edit", "baseline"] as const;

type Cure = (typeof CURES)[number];

/**
 * The options with which `split` would shrink a note or, without one, core memory. A file that says who the agent is
 * gives up text only when it is named.
 */
const splitOptions = storedQuery("split-options", (memory: Memory, path): string[] | null => {
  const note = path || undefined;
  if (canSplit(memory, note)) return [];
  const named = memory.layout.prompt?.identity?.find((each) => memory.has(each) && canSplit(memory, note, each));
  return named ? ["--path", named] : null;
});

const splitOptionsFor = (memory: Memory, finding: Finding): string[] | null =>
  splitOptions(memory, ruleOf(memory, finding)?.topic === "file-size" ? finding.path : "");

/** A full core memory is told by its cap, since its findings go on to list all that is cut off. */
function problemOf(memory: Memory, first: Finding, total: number): string {
  const gauges = ruleOf(memory, first)?.topic === "core-pressure" ? coreOf(memory).gauges : [];
  const fullest = gauges.find(({ path }) => path === undefined || path === first.path);
  const cap = fullest && capUse(fullest, [memory]);
  const place = first.message.includes(first.path) ? "" : ` (${first.rule} in ${placesOf([first])})`;
  const problem = cap
    ? `core memory is at ${cap.percent}% of its cap, with ${capLine(cap)}`
    : clip(first.message, MAX_PROBLEM) + place;
  return total > 1 ? `${problem}, and ${count(total - 1, "more finding")}` : problem;
}

const isAboutSize = (memory: Memory, finding: Finding): boolean =>
  ["file-size", "core-pressure"].includes(ruleOf(memory, finding)?.topic ?? "");

/** A size's own hint would name `split`, which has just proved unable to help. */
function editAdvice(memory: Memory, finding: Finding): string {
  if (!isAboutSize(memory, finding) || memory.config.certainty === "assumed")
    return `This needs an edit, by you or by your agent. ${forThePerson(memory, [finding])[0]?.hint}`;
  return memory.layout.ownedByHarness
    ? "The harness keeps it in its own format, so no command may shorten it. Take out what is no longer needed:"
    : "No command can shorten it as it is. Break its longest paragraph, list item or block into smaller ones, or move some text to another note:";
}

/** Each cure is one that will change something, so that the next look is further on. */
function cureOf(memory: Memory, finding: Finding): Cure {
  const { path, level, fixable } = finding;
  const [topic, isSize] = [ruleOf(memory, finding)?.topic, isAboutSize(memory, finding)];
  if (topic === "secret" || topic === "settings") return topic;
  if (canEdit(memory)) {
    if (fixable) return "fix";
    if (topic === "unindexed" && canList(memory, path)) return "list";
    if (isSize && splitOptionsFor(memory, finding)) return "split";
  }
  // To accept these would call a memory healthy that its harness refuses, or cuts off.
  const isUnloaded = (level === "block" && memory.layout.takesEffect === "commit") || (isSize && level !== "warn");
  return isUnloaded || memory.config.certainty === "assumed" ? "edit" : "baseline";
}

/** One concern for each cure that deals with some of the findings. */
export function findingConcerns(workspace: Workspace, memory: Memory, { findings, counts }: Result): Concern[] {
  const byCure = groupBy(findings, (finding) => cureOf(memory, finding));
  // Findings beyond the cap on the list count towards the last listed one of their rule.
  const unlisted = new Map(
    counts.map(({ rule, level, count }) => {
      const own = findings.filter((each) => each.rule === rule && each.level === level);
      return [own.at(-1), count - own.length];
    }),
  );
  return CURES.flatMap((cure) => {
    const own = byCure.get(cure) ?? [];
    // A file that is missing, and that cannot be made, is most likely the effect of another finding.
    const first = (cure === "edit" && own.find((each) => memory.has(fileOf(memory, each)))) || own[0];
    if (!first) return [];
    const total = sum(own.map((each) => 1 + (unlisted.get(each) ?? 0)));
    if (cure === "secret") return secrets(workspace, memory, own, total);
    const level = first.level === "warn" || memory.config.certainty === "assumed" ? "warn" : "error";
    const problem = problemOf(memory, first, total);
    const other: Words["other"] = ["To see each place, and what to do there", memory.command("check")];
    if (cure === "settings" || cure === "edit") {
      const words = { problem, advice: editAdvice(memory, first), other, edit: placeOf(workspace.dir, first) };
      return concern(memory, cure === "settings" && level === "error" ? cure : "by-hand", level, words);
    }
    const options = cure === "split" ? (splitOptionsFor(memory, first) ?? []) : [];
    const command = cure === "list" ? memory.command("fix", "--index") : memory.command(cure, ...options);
    const words = { problem, advice: ADVICE[cure], command };
    return cure === "baseline"
      ? concern(memory, "by-hand", level, { ...words, other })
      : concern(memory, "findings", level, words);
  });
}
