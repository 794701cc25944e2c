import { namedList } from "../engine/mask.js";
import { groupBy, unique } from "../util/collections.js";
import { clockOf, dayOf } from "../util/moment.js";
import { clip, digits, listed, printable, shown } from "../util/text.js";
import type { LogEntry } from "./log.js";
import type { Paint } from "./paint.js";
import { atMost, inert } from "./text.js";
import type { Budget, CapUse, ConcernKind, Health, ListedMemory } from "./view.js";
import * as words from "./wording.js";

const BAR_WIDTH = 24;
const MAX_CONCERNS = 5;
const MAX_RULES = 5;
const MAX_CHANGES = 8;
const MAX_AUTHOR = 32;

type Section = [label: string, rows: string[]];

function top(health: Health, paint: Paint): Section[] {
  const { words: said, tone } = words.VERDICTS[health.verdict];
  const [first] = health.concerns;
  const others = health.concerns
    .slice(1)
    .filter((each) => each !== words.worstOf(health))
    .map(({ level, problem }) => paint[level](problem));
  return [
    ["Verdict", [paint[tone](paint.strong(said)) + words.reasonOf(health), words.firstAdvice(health) ?? []].flat()],
    ["Next", [first ? paint.strong(first.command ?? words.byHand(first)) : "nothing to do"]],
    ["Or", first?.other ? [`${first.other.purpose}: ${first.other.command}`] : []],
    ["Also", atMost(others, MAX_CONCERNS, "concern")],
    ["Unchecked", health.unchecked],
  ];
}

function findingRows(health: Health, paint: Paint): string[] {
  const rows = health.counts.map(({ rule, level, count: amount }) => {
    const own = health.findings.filter((each) => each.rule === rule && each.level === level);
    const paths = namedList(unique(own.map(({ path }) => path)), [], 1);
    return `${paint[level](`${level.padEnd(5)} ${rule}`.padEnd(23))} ${digits(amount).padStart(4)}  ${paths}`;
  });
  return [words.findingsLine(health), ...atMost(rows, MAX_RULES, "rule")];
}

function changeRow(entry: LogEntry, health: Health, paint: Paint): string[] {
  const { time, files, restore } = entry;
  const loss = words.lossMark(entry, health);
  const parts = [
    paint.faint(`${dayOf(time)} ${clockOf(time)}`),
    // What follows a name in brackets, such as a conversation's id, is left to `log`.
    clip(printable(entry.by).replace(/ \(.*/, ""), MAX_AUTHOR),
    namedList(
      words.tellingFirst(entry).map(({ path }) => path),
      [],
      1,
    ),
    words.factTotals(files),
    words.touchesCore(entry) && paint.strong("[in every prompt]"),
    loss && paint[words.isLoss(entry, health) ? "error" : "faint"](`[${loss}]`),
  ];
  return [parts.filter(Boolean).join("  "), ...(restore && words.isLoss(entry, health) ? [`  ${restore}`] : [])];
}

function changeRows(health: Health, paint: Paint): string[] {
  const rows = health.changes.slice(0, MAX_CHANGES).flatMap((entry) => changeRow(entry, health, paint));
  return rows.length > 0 ? rows : ["none recorded"];
}

function bar(cap: CapUse, paint: Paint): string {
  const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * cap.used) / cap.cap));
  const drawn = paint[cap.tone]("█".repeat(filled)) + paint.faint("░".repeat(BAR_WIDTH - filled));
  return `${drawn} ${`${cap.percent}%`.padStart(4)}  ${words.capLine(cap)}`;
}

function coreRows(core: Budget, paint: Paint): string[] {
  if (core.files.length === 0) return ["nothing is in every prompt"];
  const sized = (name: string, characters: number): string => `${name} (${digits(characters)})`;
  const files = core.files
    .toSorted((a, b) => b.characters - a.characters)
    .map(({ path, characters }) => sized(words.nameOfFile(path), characters));
  const sections = core.sections.map(({ title, characters }) => sized(shown(clip(title, 30)), characters));
  return [
    ...words.capsThatMatter(core).map((cap) => bar(cap, paint)),
    words.loadedLine(core) + (core.caps.length > 0 ? "" : "; no cap"),
    ...(files.length > 1 ? [`largest: ${listed(files.slice(0, 3))}`] : []),
    ...(sections.length > 0 ? [`largest sections: ${printable(listed(sections.slice(0, 3)))}`] : []),
    ...core.files.flatMap(({ path, neverLoaded }) =>
      neverLoaded ? paint.error(`never loaded of ${words.nameOfFile(path)}: ${printable(neverLoaded)}`) : [],
    ),
  ];
}

function state(health: Health, paint: Paint): Section[] {
  const { name, dir, git, safeguards } = health;
  const { text, tone } = words.gitLine(health);
  const where = printable(dir.endsWith(name) ? dir : `${name}, in ${dir}`);
  return [
    ["Memory", [where]],
    ["Layout", [words.layoutLine(health)]],
    ["Findings", findingRows(health, paint)],
    ["Git", [paint[tone](text) + (git?.commit ? paint.faint(` (the last commit is ${git.commit.slice(0, 7)})`) : "")]],
    ...Array.from(
      groupBy(safeguards, (each) => each.name),
      ([label, group]): Section => [label, group.map((each) => paint[words.SAFEGUARD_TONES[each.state]](each.text))],
    ),
  ];
}

function summary(health: Health, paint: Paint): string {
  const { verdict, core, goneProject } = health;
  const first = words.worstOf(health);
  const { words: said, tone } = words.VERDICTS[verdict];
  const [fullest] = core?.caps ?? [];
  const parts = [
    paint[tone](said) + (first ? `: ${first.problem}` : ""),
    fullest && `core ${fullest.percent}%`,
    goneProject && first?.kind !== "stranded" && paint.warn("its project's folder is gone"),
  ];
  return parts.filter(Boolean).join("; ");
}

const CURES: Partial<Record<ConcernKind, string>> = {
  gone: "to bring it back",
  stranded: "if the project has moved, run this in its new folder",
};

const entry = ({ name, dir, health, failure }: ListedMemory, paint: Paint): string[] => [
  `  ${paint.strong(printable(name))}  ${health ? summary(health, paint) : paint.error(`Could not be checked: ${failure}`)}`,
  paint.faint(`    ${printable(dir)}`),
  ...(health?.concerns ?? []).flatMap(({ kind, command }) => (CURES[kind] ? `    ${CURES[kind]}: ${command}` : [])),
];

export const memoriesLines = (memories: readonly ListedMemory[], paint: Paint): string[] =>
  Array.from(
    groupBy(memories, ({ harness }) => harness ?? "Elsewhere"),
    ([harness, group]) => ["", harness, ...group.flatMap((each) => entry(each, paint))],
  )
    .flat()
    .map(inert);

/** Is it healthy, what do I do first, what did my agent change, and what does the model see? */
export function healthLines(health: Health, paint: Paint): string[] {
  const { core, uncommittedCore } = health;
  const pending = uncommittedCore ? [paint.warn(words.uncommittedCoreLine(uncommittedCore))] : [];
  const blocks: Section[][] = [
    top(health, paint),
    state(health, paint),
    [["Changes", changeRows(health, paint)]],
    [
      ["Core", core ? [...coreRows(core, paint), ...pending] : [`unknown: ${words.UNKNOWN_PROMPT}`]],
      ["Notes", [words.reachLine(health)]],
    ],
  ];
  const lines = ([label, rows]: Section): string[] =>
    rows.map((row, index) => inert(paint.faint((index === 0 ? label : "").padEnd(10)) + row));
  return blocks.flatMap((block) => ["", ...block.flatMap(lines)]).slice(1);
}
