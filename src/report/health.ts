import type { Health } from "../api/health.js";
import { named, namedList } from "../engine/mask.js";
import { MAX_PER_RULE_AND_FILE } from "../engine/result.js";
import { hasDiverged } from "../git/status.js";
import { HARNESSES } from "../harness/harnesses.js";
import { percentOf, toneOf } from "../memory/core.js";
import { largestFiles } from "../memory/size-advice.js";
import { groupBy, unique } from "../util/collections.js";
import { count, digits, printable } from "../util/text.js";
import type { Paint } from "./paint.js";
import { inert, tally } from "./text.js";

const BAR_WIDTH = 24;
const MAX_RULES = 8;

function coreRows({ core, memory }: Health, paint: Paint): string[] {
  if (core.files.length === 0) return ["nothing is in every prompt"];
  const tokens = `about ${count(core.tokens, "token")}`;
  const bars = core.gauges.map((gauge) => {
    const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * gauge.used) / gauge.cap));
    const bar = paint[toneOf(gauge)]("█".repeat(filled)) + paint.faint("░".repeat(BAR_WIDTH - filled));
    const amount = `${digits(gauge.used)} of ${digits(gauge.cap)} ${gauge.unit}`;
    return `${bar} ${percentOf(gauge)}%  ${amount}${gauge.unit === "characters" ? `, ${tokens}` : ""}`;
  });
  const size = bars.length > 0 ? bars : [`${count(core.characters, "character")}, ${tokens}; no cap`];
  return core.files.length > 1 ? [...size, `largest: ${largestFiles(core, (path) => named(path, memory))}`] : size;
}

function findingRows({ memory, result: { findings, summary } }: Health, paint: Paint): string[] {
  const groups = [...groupBy(findings, ({ level, rule }) => `${level.padEnd(5)} ${rule}`)];
  const rows = groups.slice(0, MAX_RULES).map(([label, group]) => {
    const paths = unique(group.map(({ path }) => path));
    return `${paint[group[0]?.level ?? "warn"](label.padEnd(23))} ${`${digits(group.length)}${summary.omitted > 0 && group.length >= MAX_PER_RULE_AND_FILE ? "+" : ""}`.padStart(4)}  ${namedList(paths, memory, 1)}`;
  });
  const rest = groups.length > MAX_RULES ? [`and ${count(groups.length - MAX_RULES, "more rule")}`] : [];
  const fixable = summary.fixable > 0 ? `; ${digits(summary.fixable)} can be repaired` : "";
  return [findings.length > 0 ? tally(summary) + fixable : paint.good("none"), ...rows, ...rest];
}

function gitRow({ memory, workspace: { git }, uncommitted, operation }: Health, paint: Paint): string {
  if (!git) return "not a repository";
  const parts = [
    operation && paint.error(`a ${operation} is unfinished`),
    uncommitted.length > 0 &&
      paint.warn(`${count(uncommitted.length, "uncommitted file")}: ${namedList(uncommitted, memory)}`),
    hasDiverged(git.status) && paint.warn("diverged from its remote"),
  ];
  return parts.filter(Boolean).join("; ") || paint.good("all committed");
}

function liveness({ live, note }: NonNullable<Health["hook"]>, paint: Paint): string {
  if (live) return note ? paint.warn(`live, ${note}`) : paint.good("live");
  return paint.warn(note === "not installed" ? note : `not live: ${printable(note ?? "")}`);
}

/** The one thing to do next, as the arguments of a command. */
export function nextStep({ result, uncommitted, operation, hook, reminders, owner }: Health): string | undefined {
  const { block, error, warn, fixable } = result.summary;
  const harness = reminders.find(({ live }) => !live)?.harness ?? (reminders.length === 0 ? owner : undefined);
  if (operation) return "remind";
  if (result.findings.some(({ rule }) => rule === "secret")) return "check";
  if (fixable > 0) return "fix";
  if (block + error > 0) return "check";
  if (hook && (!hook.live || hook.note)) return "install";
  if (uncommitted.length > 0) return "remind";
  if (harness) return `install --harness ${harness}`;
  return warn > 0 ? "check" : undefined;
}

export function healthLines(health: Health, next: string | undefined, paint: Paint): string[] {
  const { workspace, memory, hook, reminders } = health;
  const sections: [string, string[]][] = [
    ["Memory", [printable(workspace.dir)]],
    ["Layout", [`${memory.layout.name} (${memory.layout.title}), ${count(memory.paths.length, "file")}`]],
    ["Core", coreRows(health, paint)],
    ["Findings", findingRows(health, paint)],
    ["Git", [gitRow(health, paint)]],
    ["Hook", [hook ? liveness(hook, paint) : "none, without a repository"]],
    [
      "Reminder",
      reminders.length > 0
        ? reminders.map((each) => `${HARNESSES[each.harness].title}: ${liveness(each, paint)}`)
        : ["not installed"],
    ],
    ["Next", [next ? paint.strong(next) : "nothing to do"]],
  ];
  return sections.flatMap(([label, rows]) =>
    rows.map((row, index) => inert(paint.faint((index === 0 ? label : "").padEnd(10)) + row)),
  );
}

/** One line for a list of memories. */
export function healthSummary({ result, core, uncommitted, hook }: Health, paint: Paint): string {
  const [gauge] = core.gauges;
  const parts = [
    result.findings.length > 0
      ? paint[result.findings[0]?.level ?? "warn"](tally(result.summary))
      : paint.good("healthy"),
    gauge && `core ${percentOf(gauge)}%`,
    uncommitted.length > 0 && `${digits(uncommitted.length)} uncommitted`,
    hook && !hook.live && "no hook",
  ];
  return `${result.layout}: ${parts.filter(Boolean).join(", ")}`;
}
