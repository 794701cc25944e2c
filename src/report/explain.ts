import type { Masked } from "../engine/mask.js";
import { LAYOUTS, type LayoutName } from "../layouts/index.js";
import type { Level } from "../layouts/layout.js";
import { printable } from "../util/text.js";

export interface RuleText {
  id: Masked;
  level: Level;
  summary: Masked;
  why: Masked;
  repair: Masked | undefined;
  /** The layouts that it applies to, by its level there. */
  levels: { level: Level; layouts: LayoutName[] }[];
  examples: { kind: "before" | "bad" | "good"; files: { path: Masked; text: Masked }[] }[];
}

export function levelsText({ levels }: RuleText): string {
  const parts = levels.map(
    ({ level, layouts }) => `${level} in ${layouts.length === LAYOUTS.length ? "every layout" : layouts.join(", ")}`,
  );
  return `Level: ${parts.join("; ")}.`;
}

const TITLES = { before: "Before the change", bad: "Wrong", good: "Right" };

/** A rule's examples, each under its title. */
export const exampleBlocks = ({ examples }: RuleText): [title: string, lines: string[]][] =>
  examples.map(({ kind, files }) => [
    TITLES[kind],
    files.flatMap(({ path, text }) => [
      `${path}:`,
      ...text
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => `  ${printable(line)}`.trimEnd()),
    ]),
  ]);

export function explanation(rule: RuleText): string[] {
  const { id, summary, why, repair } = rule;
  const examples = exampleBlocks(rule).flatMap(([title, lines]) => [
    "",
    `${title}:`,
    ...lines.map((line) => `  ${line}`.trimEnd()),
  ]);
  return [
    `${id}: ${summary}`,
    levelsText(rule),
    "",
    why,
    ...(repair ? ["", `memfs-doctor fix: ${repair}`] : []),
    ...examples,
  ];
}

export function ruleList(rules: readonly RuleText[]): string[] {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules.map(({ id, level, summary }) => `${id.padEnd(width)}  ${level.padEnd(5)}  ${summary}`);
}
