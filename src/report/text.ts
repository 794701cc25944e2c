import type { Finding } from "../engine/finding.js";
import type { Result, Summary } from "../engine/result.js";
import { LEVELS } from "../layouts/layout.js";
import { groupBy } from "../util/collections.js";
import { count, digits, printable, shortId } from "../util/text.js";
import type { Paint } from "./paint.js";

const MAX_SHOWN = 200;

/** Chinese, Japanese and Korean take two cells of a terminal. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/g;
const cells = (text: string): number => text.replace(WIDE, "..").replace(/[\u0300-\u036f]/g, "").length;

// A CI runner takes `::command::` at the start of a line, and `##[command]` anywhere in it, as an order.
export const inert = (line: string): string =>
  line
    .replace(/^(\s*):(?=:)/, "$1./:")
    .replaceAll("##[", "## [")
    .replaceAll("##vso[", "## vso[");

export const locationOf = ({ path, line, column }: Finding): string => `${printable(path)}:${line}:${column}`;

export function findingText(finding: Finding, paint: Paint): string {
  const { level, rule, message, hint, line, excerpt, commit } = finding;
  const lines = [
    `${paint[level](`${level} ${rule}:`)} ${paint.strong(message)}`,
    `  ${locationOf(finding)}${commit ? ` in commit ${shortId(commit)}` : ""}`,
  ];
  if (excerpt) {
    const gutter = paint.faint(`  ${" ".repeat(String(line).length)} |`);
    const indent = " ".repeat(cells(excerpt.text.slice(0, excerpt.start)));
    const underline = "^".repeat(Math.max(1, cells(excerpt.text.slice(excerpt.start, excerpt.end))));
    lines.push(
      gutter,
      `${paint.faint(`  ${line} |`)} ${excerpt.text}`,
      `${gutter} ${indent}${paint[level](underline)}`,
    );
  }
  return [...lines, `  next: ${hint}`].map(inert).join("\n");
}

export const layoutText = ({ layout, assumed }: Pick<Result, "layout" | "assumed">): string =>
  assumed ? `${layout}, assumed` : layout;

export function tally({ block, error, warn }: Summary): string {
  const parts = [
    block && count(block, "blocking problem"),
    error && count(error, "error"),
    warn && count(warn, "warning"),
  ];
  return parts.filter(Boolean).join(", ") || "No problems";
}

const byLevel = (a: Finding, b: Finding): number => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level);

/** The most severe first, and at one level each rule in turn, so that a flood of one hides no other. */
export function fairShare(findings: readonly Finding[], most: number): readonly Finding[] {
  if (findings.length <= most) return findings;
  const ranked = [...groupBy(findings, ({ level, rule }) => `${level} ${rule}`).values()]
    .flatMap((group) => group.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => byLevel(a.finding, b.finding) || a.turn - b.turn);
  const kept = new Set(ranked.slice(0, most).map(({ finding }) => finding));
  return findings.filter((finding) => kept.has(finding)).sort(byLevel);
}

export function findingsText({ findings, summary, counts }: Result, paint: Paint, most = MAX_SHOWN): string[] {
  const hidden = Math.max(0, findings.length - most) + summary.omitted;
  const blocks = fairShare(findings, most).map((finding) => findingText(finding, paint));
  return hidden > 0
    ? [
        ...blocks,
        `... and ${digits(hidden)} more. In all: ${counts.map((each) => `${digits(each.count)} ${each.rule}`).join(", ")}.`,
      ]
    : blocks;
}

/** `cures` are offered after the verdict, unless the layout is only assumed. */
export function resultText(result: Result, paint: Paint, cures: readonly string[] = []): string {
  const { summary, assumed, findings } = result;
  const offer = assumed
    ? " Nothing shows which harness this memory belongs to: if that layout is wrong, so are the findings. Name it with --layout."
    : cures.length > 0
      ? ` ${cures.join("\n")}`
      : "";
  const accepted = summary.baselined > 0 ? ` The baseline accepts ${digits(summary.baselined)} more.` : "";
  const verdict = paint[findings[0]?.level ?? "good"](tally(summary));
  const last = `${verdict} in ${count(summary.files, "file")} (layout: ${layoutText(result)}).${accepted}${offer}`;
  return `${[...findingsText(result, paint), last].join("\n\n")}\n`;
}

/** The first lines of a list, and one that counts the rest. */
export const atMost = (lines: readonly string[], most: number, noun?: string): string[] =>
  lines.length > most
    ? [
        ...lines.slice(0, most),
        `and ${noun ? count(lines.length - most, `more ${noun}`) : `${digits(lines.length - most)} more`}`,
      ]
    : [...lines];

export const indented = (line: string): string => `  ${line}`;
