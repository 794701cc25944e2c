import { existsSync } from "node:fs";
import { joinMasked, type Masked, masked } from "../engine/mask.js";
import type { HarnessName } from "../harness/harnesses.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import { journalPath } from "../journal/place.js";
import { commandLineName, type LayoutName } from "../layouts/index.js";
import { afterAutoCommit } from "../remind/auto-commit.js";
import { type Call, conversationsAt, isOwnContinuation } from "../remind/conversations.js";
import type { ItemKind } from "../remind/item.js";
import { observe } from "../remind/observe.js";
import { loadState, saveState, withStateLock } from "../remind/state.js";
import { transition } from "../remind/transition.js";
import { DoctorError, orNothing } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { openEvenIfGone, whileEmpty } from "../workspace/journaled.js";
import { type Attempt, hookDeadline, outageNotice, watched, workingPart } from "../workspace/watch.js";
import type { LayoutChoice, Workspace } from "../workspace/workspace.js";

export interface RemindOptions {
  /** Once the reminder has been ignored, repair and commit what is safe to commit. */
  autoCommit?: boolean | undefined;
  layout?: LayoutChoice;
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

/** A harness's call at the start or the end of a turn, or after one of its tools. */
export interface Moment extends Call {
  at: "start" | "end" | "tool";
  harness: HarnessName;
  session: string;
  /** Set where the harness would show the person no notice. An outage is then told by a later call. */
  noticeLater?: boolean | undefined;
  /** The layout of the harness's own place for a memory, for a folder that does not show its own. */
  layout?: LayoutName | undefined;
}

export interface Reminder {
  version: 1;
  /** For the model: at most 2,000 characters, and "" when there is nothing to say. */
  text: Masked;
  /** What the text is about and, while `escalate` is set, what is being ignored. */
  items: { kind: ItemKind; paths: Masked[] }[];
  /** Set for as long as something urgent stands that the agent was told of in three turns. */
  escalate: boolean;
  /** For the person, such as that a part of the protection has stopped working. */
  notice?: Masked | undefined;
}

const silence = (): Reminder => ({ version: 1, text: masked``, items: [], escalate: false });

function answer(
  workspace: Workspace,
  options: RemindOptions,
  call: Call & Pick<Moment, "layout">,
  attempt: Attempt,
): Reminder {
  const now = Date.now();
  const state = loadState(workspace);
  if (isOwnContinuation(state.conversations, call)) return silence();
  if (workspace.git) refreshAbsolutePath(workspace.git.repository.commonDir);

  const { layout, journal } = options;
  const last = state.checkpoint.layout && commandLineName(state.checkpoint.layout);
  const fallback = last ?? call.layout ?? (call.at === "turn" ? whileEmpty(workspace) : undefined);
  const deadline = call.at === "turn" ? undefined : hookDeadline();
  const announced = state.conversations.flatMap(({ by, turn }) => (by.session === call.session ? turn.announced : []));
  const how = {
    layout,
    fallback,
    journal,
    caller: call.harness,
    sparesOthers: call.at !== "turn",
    deadline,
    attempt,
    announced,
  };
  const seen = observe(workspace, state.checkpoint, conversationsAt(state.conversations, call, now), how, now);
  const observation = options.autoCommit && call.at !== "tool" ? afterAutoCommit(workspace, seen, how, now) : seen;
  const { text, items, escalate, notice, state: next } = transition(state, observation, call, now);
  // With no record of it, a continuation could be repeated for ever.
  const isSaved = attempt(() => {
    if (!saveState(workspace, next)) throw new DoctorError("what it has said cannot be saved, so it continues no turn");
    return true;
  });
  if (!isSaved && call.at === "end") return silence();
  return { version: 1, text, items: items.map(({ kind, paths }) => ({ kind, paths })), escalate, notice };
}

/** Without a moment, the call stands for a whole turn. A folder that has never existed is no error to a harness. */
export function remindAt(dir: string, options: RemindOptions, moment?: Moment): Reminder {
  if (moment && !existsSync(dir) && !existsSync(journalPath(dir))) return silence();
  function work(attempt: Attempt): Reminder {
    const reply = (workspace: Workspace): Reminder => answer(workspace, options, moment ?? { at: "turn" }, attempt);
    return existsSync(dir)
      ? workingPart(dir, options.layout, attempt)(reply)
      : reply(openEvenIfGone(dir, options).workspace);
  }
  const run = (): Reminder => watched(dir, "reminder", (attempt) => withStateLock(realPath(dir), () => work(attempt)));
  const answered = moment ? (orNothing(run) ?? silence()) : run();
  const outage = moment?.noticeLater ? undefined : outageNotice(dir);
  return outage ? { ...answered, notice: joinMasked([answered.notice, outage], "\n") } : answered;
}

/** What to tell the agent about its memory. Call it once after each turn. */
export const remind = (dir: string, options: RemindOptions = {}): Reminder => remindAt(dir, options);
