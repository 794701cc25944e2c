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
  ...(["gone", "unfinished", "assumed", "secret", "lost-text", "settings", "past-secret", "findings"] as const),
  ...(["uncommitted", "diverged", "unpushed", "journal", "harness", "hook"] as const),
];

/** Warnings about the notes can wait until the memory is saved and protected. */
function rank({ kind, level }: Concern): number {
  const canWait = level === "warn" && (kind === "findings" || kind === "lost-text");
  return ORDER.indexOf(kind) + (canWait ? ORDER.length : 0);
}

export const inOrder = (concerns: readonly Concern[]): Concern[] => concerns.toSorted((a, b) => rank(a) - rank(b));
