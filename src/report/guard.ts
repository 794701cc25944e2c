import { joinMasked, type Masked, masked } from "../engine/mask.js";

export interface Verdict {
  allow: boolean;
  /** For the agent: why not, and what to do instead. Empty if it is allowed. */
  text: Masked;
  /** For the agent, with the result of a write that is allowed: the facts that it drops. */
  receipt?: Masked;
  /** For the person. */
  notice?: Masked;
}

/** One reason for a refusal. `line` is set if it is about a place in the new text. */
export interface Reason {
  text: Masked;
  line?: number | undefined;
}

export const ALLOWED: Verdict = { allow: true, text: masked`` };

/** A refusal goes into a model's context, where more would only crowd out the first things to fix. */
export const MAX_REASONS = 5;

function refusal(opening: Masked, reasons: readonly Reason[], total: number, closing?: Masked): Verdict {
  const items = reasons.map(({ text, line }) => masked`- ${line !== undefined && masked`Line ${line}: `}${text}`);
  const more = total > reasons.length && masked`- ... and ${total - reasons.length} more.`;
  return { allow: false, text: joinMasked([opening, ...items, more, closing], "\n") };
}

export const refusedWrite = (reasons: readonly Reason[], total: number): Verdict =>
  refusal(masked`memfs-doctor refused this write to your memory, so nothing was saved.`, reasons, total);

const SEND_AGAIN = masked`To add to a file, read it, keep all of its text, and put your new lines at the end. If these facts are meant to go, send this same write again.`;
const EDIT_INSTEAD = masked`In this memory, no write may drop most of a note. Keep all of its text, or take out what must go with an edit that quotes it.`;

/** `lines` name the notes, and quote their facts. */
export const refusedRewrite = (lines: readonly Masked[], { isFinal = false } = {}): Verdict =>
  refusal(
    masked`memfs-doctor stopped this write to your memory, because it would erase what you knew. Nothing was changed.`,
    lines.map((text) => ({ text })),
    lines.length,
    isFinal ? EDIT_INSTEAD : SEND_AGAIN,
  );

export const refusedCommand = (reasons: readonly Reason[], total: number): Verdict =>
  refusal(
    masked`memfs-doctor refused this command, because of what it would commit to your memory. None of it was run.`,
    reasons,
    total,
    masked`Put that right first, and then commit in a command of its own.`,
  );
