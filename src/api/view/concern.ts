import { type Masked, mask } from "../../engine/mask.js";
import type { Memory } from "../../memory/memory.js";
import type { Concern, ConcernKind } from "../../report/view.js";
import { printable } from "../../util/text.js";

interface Words {
  problem: string;
  advice: string;
  command?: string | undefined;
}

export const safely = (text: string, memory: Memory): Masked => printable(mask(text, memory));

export function concern(memory: Memory, kind: ConcernKind, level: Concern["level"], words: Words): Concern {
  const { problem, advice, command } = words;
  return {
    kind,
    level,
    problem: safely(problem, memory),
    advice: safely(advice, memory),
    command: command ? safely(command, memory) : undefined,
  };
}

/** By harm, except that what keeps a later command from working comes before it. */
const ORDER: ConcernKind[] = [
  ...(["gone", "unfinished", "secret", "assumed", "lost-text", "lost-note", "settings", "past-secret"] as const),
  ...(["findings", "uncommitted", "read-only", "diverged", "unpushed", "harness", "hook", "unapproved"] as const),
  "journal",
];

/** Errors come first. Of the rest, findings can wait until the memory is saved and protected. */
function rank({ kind, level }: Concern): number {
  const round = level === "error" || kind === "assumed" ? 0 : kind === "findings" ? 2 : 1;
  return round * ORDER.length + ORDER.indexOf(kind);
}

export const inOrder = (concerns: readonly Concern[]): Concern[] => concerns.toSorted((a, b) => rank(a) - rank(b));
