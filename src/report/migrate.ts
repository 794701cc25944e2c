import type { Masked } from "../engine/mask.js";
import type { Result } from "../engine/result.js";
import { count, listed, printable, shown } from "../util/text.js";
import type { Applied } from "./applied.js";
import type { Paint } from "./paint.js";
import { atMost, findingsText, indented, inert } from "./text.js";

export interface Migration extends Applied {
  /** The notes that left the root, where they would have entered the prompt. */
  keptOut: Masked[];
  /** The notes whose `limit` key was dropped. */
  limitsDropped: Masked[];
  /** The notes that had `read_only: true`, and are now in `readOnlyFiles`. */
  readOnly: Masked[];
  /** The lines that still speak of `system/`. */
  mentions: { path: Masked; line: number; text: Masked }[];
  /** What a check of the migrated memory finds. */
  remaining: Result;
  /** The command lines that commit the migration, in order. None in a dry run, or outside git. */
  commits: { line: Masked; needsApproval: boolean }[];
}

const MAX_MENTIONS = 30;

function remarks({ keptOut, limitsDropped, readOnly }: Migration): string[] {
  const remark = (paths: readonly string[], words: string): string[] =>
    paths.length > 0 ? [printable(`${words}: ${listed(paths.map(shown))}.`)] : [];
  return [
    ...remark(keptOut, "Out of the root, since v2 puts every note there in the prompt"),
    ...remark(limitsDropped, "Without their limit key, which v2 rejects and v1 did not enforce"),
    ...remark(readOnly, "Protected by readOnlyFiles in .memfs.config.json, in place of read_only"),
  ];
}

function mentionLines({ mentions }: Migration): string[] {
  if (mentions.length === 0) return [];
  const lines = atMost(
    mentions.map(({ path, line, text }) => printable(`${path}:${line}: ${text}`)),
    MAX_MENTIONS,
  );
  return [
    `Core memory is at the root in v2, but system/ still stands in ${count(mentions.length, "line")}:`,
    ...lines.map(indented),
  ];
}

function commitLines({ commits }: Migration): string[] {
  if (commits.length === 0) return [];
  const why =
    commits.length > 1
      ? "Commit it in two steps, since a hook refuses a commit that both changes a file and protects it."
      : "Letta goes by the last commit, so commit it.";
  const approval = commits.some(({ needsApproval }) => needsApproval)
    ? " The variable approves a change to the settings, so only the person who owns this memory may run that line."
    : "";
  return [why + approval, ...commits.map(({ line }) => `  ${line}`)];
}

export function migrationText(migration: Migration, paint: Paint): string {
  const { files, dryRun, remaining } = migration;
  const done = dryRun
    ? `Would migrate to MemFS v2, in ${count(files.length, "file")}; nothing was written.`
    : `Migrated to MemFS v2, in ${count(files.length, "file")}. Nothing was staged or committed.`;
  const blocking = remaining.findings.filter(({ level }) => level === "block");
  const obstacles = findingsText(
    { ...remaining, findings: blocking, summary: { ...remaining.summary, omitted: 0 } },
    paint,
  );
  const paragraphs = [
    files.length > 0 ? [done, ...remarks(migration)] : ["This memory is MemFS v2 already. Nothing was changed."],
    mentionLines(migration).map(inert),
    blocking.length > 0 && (files.length > 0 || migration.commits.length > 0)
      ? [`${count(blocking.length, "problem")} must be put right before the hook accepts a commit:`, ...obstacles]
      : [],
    commitLines(migration),
  ];
  return `${paragraphs
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
