// The words that the health view and the report share, so that one thing has one name.
import { type Masked, named } from "../engine/mask.js";
import { sum } from "../util/collections.js";
import { commandLine } from "../util/shell.js";
import { count, digits } from "../util/text.js";
import type { LogEntry, LogFile } from "./log.js";
import { tally } from "./text.js";
import type { Budget, CapUse, Concern, Health, HealthVerdict, Safeguard, Tone } from "./view.js";

export const VERDICTS: Record<HealthVerdict, { words: string; tone: Tone }> = {
  unhealthy: { words: "Not healthy", tone: "error" },
  attention: { words: "Needs attention", tone: "warn" },
  unchecked: { words: "Nothing wrong in what was checked", tone: "good" },
  healthy: { words: "Healthy", tone: "good" },
};

/** The worst thing is not the first to deal with if another must be done before it. */
export const worstOf = ({ concerns }: Health): Concern | undefined =>
  concerns.find(({ level }) => level === "error") ?? concerns.find(({ kind }) => kind !== "unchecked") ?? concerns[0];

/** What follows the verdict. */
export function reasonOf(health: Health): string {
  const worst = worstOf(health);
  return worst && worst.kind !== "unchecked" ? `: ${worst.problem}.` : ".";
}

/** What leads up to the first command. */
export function firstAdvice(health: Health): string | undefined {
  const [first] = health.concerns;
  if (!first) return undefined;
  if (health.verdict === "unchecked") return `${sentence(first.problem)} ${first.advice}`;
  return first === worstOf(health) ? first.advice : `First, ${first.problem}. ${first.advice}`;
}

/** Our own clause as a sentence. */
export const sentence = (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

/** The step that no command makes. The name is quoted, since the line may be pasted into a shell all the same. */
export const byHand = ({ edit }: Concern): string =>
  edit ? `by hand, at line ${edit.line} of ${commandLine([edit.file])}` : "by hand, as said above";

export const SAFEGUARD_TONES: Record<Safeguard["state"], Tone | "faint"> = {
  live: "good",
  partly: "warn",
  dead: "warn",
  none: "faint",
};

export const nameOfFile = (path: Masked): string => named(path, []);

export const layoutLine = ({ layout, layoutTitle, assumed }: Health): string =>
  `${layout} (${layoutTitle}${assumed ? ", assumed" : ""})`;

export function findingsLine({ findings, summary }: Health): string {
  const parts = [
    findings.length > 0 ? tally(summary) : "none",
    summary.fixable > 0 && `${digits(summary.fixable)} can be repaired`,
    summary.baselined > 0 && `the baseline accepts ${digits(summary.baselined)} more`,
  ];
  return parts.filter(Boolean).join("; ");
}

export function gitLine({ git, isGitUnread }: Pick<Health, "git" | "isGitUnread">): {
  text: string;
  tone: Tone | "faint";
} {
  if (!git) return { text: isGitUnread ? "not read" : "not a repository", tone: "faint" };
  const { operation, uncommitted, unpushed, behind, commits } = git;
  const parts = [
    operation && `unfinished ${operation}`,
    uncommitted.length > 0 && count(uncommitted.length, "uncommitted file"),
    unpushed > 0 && count(unpushed, "unpushed commit"),
    behind && `${count(behind, "commit")} behind its remote`,
  ].filter(Boolean);
  if (parts.length > 0) return { text: parts.join(", "), tone: operation ? "error" : "warn" };
  const remote = behind === undefined ? "" : ", and in step with its remote as of the last fetch";
  return commits
    ? { text: `all committed${remote}`, tone: "good" }
    : { text: "no commit is needed here", tone: "faint" };
}

/** The fullest cap, those of the same file, the total, and any other that is nearly full. */
export const capsThatMatter = ({ caps }: Budget): CapUse[] =>
  caps.filter(({ path, tone }) => path === undefined || path === caps[0]?.path || tone !== "good");

export const capLine = ({ path, used, cap, unit }: CapUse): string =>
  `${digits(used)} of ${digits(cap)} ${unit}${path === undefined ? "" : ` in ${nameOfFile(path)}`}`;

export const loadedLine = ({ files, characters, tokens }: Budget): string =>
  `${count(files.length, "file")} in every prompt: ${count(characters, "character")}, about ${count(tokens, "token")}`;

export const UNKNOWN_PROMPT = "this layout does not say what is in the prompt";

export const uncommittedCoreLine = ([fullest]: readonly CapUse[]): string =>
  `the model is given the last commit, without the edits on disk${fullest ? `, which bring it to ${fullest.percent}%` : ""}`;

export function reachLine({ notes: { total, core, unreachable, unchecked } }: Health): string {
  const reachable = total - core - unreachable - unchecked;
  const parts = [
    core > 0 && `${digits(core)} in every prompt`,
    reachable > 0 && `${digits(reachable)} reachable`,
    unreachable > 0 && `${digits(unreachable)} unreachable`,
    unchecked > 0 && `${digits(unchecked)} whose reach is not checked`,
  ].filter(Boolean);
  return `${count(total, "note")}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}`;
}

const isNews = ({ accident, stillLost }: LogFile): boolean => !!accident && !!stillLost;

/** Whether the verdict counts its loss. One that was accepted is no longer a fault. */
export const isLoss = ({ restore }: LogEntry, { concerns }: Health): boolean =>
  !!restore && concerns.some(({ command }) => command === restore);

export function lossMark(entry: LogEntry, health: Health): string | undefined {
  if (!entry.restore) return undefined;
  if (isLoss(entry, health)) return "text lost";
  return !entry.stillLost && entry.files.some(({ accident }) => accident) ? "text lost, now back" : "facts removed";
}

/** What lost its text, or is in every prompt, is the file to name. */
export const tellingFirst = ({ files }: LogEntry): LogFile[] => {
  const weight = (file: LogFile): number => (isNews(file) ? 3 : file.inPrompt ? 2 : file.loss ? 1 : 0);
  return files.toSorted((a, b) => weight(b) - weight(a));
};

/** Such as "2 facts added, 1 edited, 3 removed". */
export function factTotals(files: readonly LogFile[]): string {
  const totals = (["added", "edited", "removed"] as const)
    .map((kind) => ({ kind, amount: sum(files.map(({ factCounts }) => factCounts[kind])) }))
    .filter(({ amount }) => amount > 0);
  const parts = totals.map(
    ({ kind, amount }, index) => `${index > 0 ? digits(amount) : count(amount, "fact")} ${kind}`,
  );
  return parts.join(", ") || "no new fact";
}

export const touchesCore = ({ files }: LogEntry): boolean => files.some(({ inPrompt }) => inPrompt);
