import { mask } from "../engine/mask.js";
import { activeRules } from "../engine/run-rules.js";
import { ALL_LAYOUTS } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import type { Files, Rule } from "../memory/rule.js";
import { printable } from "../util/text.js";

export function levelAndLayouts({ level, levels = {}, layouts }: Rule): string {
  const exceptions = Object.entries(levels).map(([layout, its]) => ` (${its} in ${layout})`);
  return `Level: ${level}${exceptions.join("")}. Layouts: ${layouts.length === ALL_LAYOUTS.length ? "all" : layouts.join(", ")}.`;
}

const fileLines = (files: Files): string[] =>
  Object.entries(files).flatMap(([path, text]) => [
    `${path}:`,
    ...mask(text)
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => `  ${printable(line)}`.trimEnd()),
  ]);

/** A rule's examples, each under its title. */
export function exampleBlocks({ examples: { before, bad, good } }: Rule): [title: string, lines: string[]][] {
  const titled = Object.entries({ "Before the change": before, Wrong: bad, Right: good });
  return titled.flatMap(([title, files]) => (files ? [[title, fileLines(files)] as [string, string[]]] : []));
}

export function explanation(rule: Rule): string[] {
  const { id, summary, why, repair } = rule;
  const examples = exampleBlocks(rule).flatMap(([title, lines]) => [
    "",
    `${title}:`,
    ...lines.map((line) => `  ${line}`.trimEnd()),
  ]);
  return [
    `${id}: ${summary}`,
    levelAndLayouts(rule),
    "",
    why,
    ...(repair ? ["", `memfs-doctor fix: ${repair}`] : []),
    ...examples,
  ];
}

/** The rules in force for a memory, as a section of the agent's system prompt. */
export function promptSection(memory: Memory, isCommitted: boolean): string[] {
  const commit = isCommitted
    ? `An edit is ${memory.layout.letta ? "not saved, and has no effect," : "not safe"} until you commit it with git. If a commit is refused, do what the message says and commit again. Never say that you committed unless git confirmed it.`
    : undefined;
  const instructions = activeRules(memory).map(({ rule }) => rule.instruction(memory));
  const lines = [commit, ...instructions].flatMap((line) => (line ? `- ${printable(mask(line))}` : []));
  return ["## Memory rules", "", ...lines];
}
