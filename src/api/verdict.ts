// What the guard of a write and the guard of a commit share.
import type { Detection } from "../engine/detection.js";
import { mask } from "../engine/mask.js";
import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import type { Problem } from "../memory/rule.js";
import { ALLOWED, MAX_REASONS, type Reason, type Verdict } from "../report/guard.js";
import { clip, printable } from "../util/text.js";
import type { Options } from "../workspace/open.js";

export interface GuardOptions {
  layout?: LayoutName | undefined;
  /** The layout to go by if nothing shows another. */
  fallback?: LayoutName | undefined;
  /** Who writes. */
  by?: { harness?: string; session?: string } | undefined;
  /** Set to false to keep no journal. */
  journal?: boolean | undefined;
}

export const openOptionsOf = ({ layout, fallback, by }: GuardOptions): Options => ({
  layout,
  fallback,
  caller: by?.harness,
});

const MAX_REASON = 350;

export function reasonsOf(
  memory: Memory,
  detections: readonly Detection[],
  wording: (problem: Problem) => string,
): [reasons: Reason[], total: number] {
  const reasons = detections.slice(0, MAX_REASONS).map(({ problem, finding }) => ({
    text: clip(printable(mask(wording(problem).replace(/\.?$/, "."), memory)), MAX_REASON),
    line: problem.start === undefined ? undefined : finding().line,
  }));
  return [reasons, detections.length];
}

/** A guard that cannot run must not stop the agent. */
export function failingOpen(judge: () => Verdict): Verdict {
  try {
    return judge();
  } catch {
    return ALLOWED;
  }
}
