import { type Masked, mask } from "../../engine/mask.js";
import type { Memory } from "../../memory/memory.js";
import type { Concern, ConcernKind, HealthVerdict } from "../../report/view.js";
import { CONCERN_KINDS } from "../../report/view.js";
import { printable } from "../../util/text.js";

export interface Words {
  problem: string;
  advice: string;
  command?: string | undefined;
  edit?: { file: string; line: number } | undefined;
  other?: [purpose: string, command: string] | undefined;
}

export const safely = (text: string, memory: Memory): Masked => printable(mask(text, memory));

export function concern(memory: Memory, kind: ConcernKind, level: Concern["level"], words: Words): Concern {
  const { problem, advice, command, edit, other } = words;
  return {
    kind,
    level,
    problem: safely(problem, memory),
    advice: safely(advice, memory),
    command: command ? safely(command, memory) : undefined,
    edit: edit && { file: safely(edit.file, memory), line: edit.line },
    other: other && { purpose: safely(other[0], memory), command: safely(other[1], memory) },
  };
}

/**
 * Errors come first. Repairs come before edits by hand and the baseline, and the commit comes after all of them. Of the
 * lesser concerns, those that give nothing to run or edit come last, so that they hold up no other.
 */
export function byImportance(concerns: readonly Concern[]): Concern[] {
  const repairsFirst = concerns.some(({ kind, level }) => kind === "by-hand" && level === "error");
  const isUrgent = ({ kind, level }: Concern): boolean =>
    level === "error" || kind === "assumed" || (kind === "findings" && repairsFirst);
  const rank = (each: Concern): number =>
    (isUrgent(each) ? 0 : (each.command ?? each.edit) ? 1 : 2) * CONCERN_KINDS.length +
    CONCERN_KINDS.indexOf(each.kind);
  return concerns.toSorted((a, b) => rank(a) - rank(b));
}

export function verdictOf(concerns: readonly Concern[]): HealthVerdict {
  if (concerns.some(({ level }) => level === "error")) return "unhealthy";
  return concerns.some(({ kind }) => kind !== "unchecked")
    ? "attention"
    : concerns.length > 0
      ? "unchecked"
      : "healthy";
}
