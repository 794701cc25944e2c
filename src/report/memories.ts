import { groupBy } from "../util/collections.js";
import { printable } from "../util/text.js";
import type { Paint } from "./paint.js";
import { inert } from "./text.js";
import type { ConcernKind, Health, ListedMemory } from "./view.js";
import { VERDICTS, worstOf } from "./wording.js";

function summary(health: Health, paint: Paint): string {
  const { verdict, core, goneProject } = health;
  const first = worstOf(health);
  const { words, tone } = VERDICTS[verdict];
  const [fullest] = core?.caps ?? [];
  const parts = [
    paint[tone](words) + (first ? `: ${first.problem}` : ""),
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
