// What the guard of a write and the guard of a commit share.

import type { Detection } from "../engine/detection.js";
import { joinMasked, mask } from "../engine/mask.js";
import type { Author } from "../journal/author.js";
import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import type { Problem } from "../memory/rule.js";
import { ALLOWED, MAX_REASONS, type Reason, type Verdict } from "../report/guard.js";
import { orNothing } from "../util/errors.js";
import { clip, printable } from "../util/text.js";
import type { Options } from "../workspace/open.js";
import { type Attempt, outageNotice, watched } from "../workspace/watch.js";
import type { LayoutChoice } from "../workspace/workspace.js";

export interface GuardOptions {
  layout?: LayoutChoice;
  /** The layout to go by if nothing shows another. */
  fallback?: LayoutName | undefined;
  /** Who writes. */
  by?: Omit<Author, "command"> | undefined;
  /** Set to false to keep no journal. */
  journal?: boolean | undefined;
  /** Judge nothing else, and save nothing, as for text that a shell command may write. */
  only?: "secrets" | undefined;
  /** For a caller that cannot pass on a receipt, or a notice of an outage, now. The reminder then does. */
  receiptLater?: boolean | undefined;
  noticeLater?: boolean | undefined;
}

export const openOptionsOf = ({ layout, fallback, by }: GuardOptions): Options => ({
  layout,
  fallback,
  caller: by?.harness,
  isOwn: true,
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

export type { Attempt };

/** Runs the guard, notes what failed on the way, and adds what the person should hear of that. */
export function withNotice(dir: string, options: GuardOptions, judge: (attempt: Attempt) => Verdict): Verdict {
  const verdict = orNothing(() => watched(dir, "guard", judge)) ?? ALLOWED;
  const outage = options.noticeLater ? undefined : outageNotice(dir);
  return outage ? { ...verdict, notice: joinMasked([verdict.notice, outage], "\n") } : verdict;
}
