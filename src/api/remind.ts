import { existsSync } from "node:fs";
import { type Masked, masked } from "../engine/mask.js";
import { readStatusAgain } from "../git/index-copy.js";
import type { Repository } from "../git/repository.js";
import type { Status } from "../git/status.js";
import type { HarnessName } from "../harness/harnesses.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import { journalPath } from "../journal/place.js";
import type { LayoutName } from "../layouts/index.js";
import { afterBackstop } from "../remind/backstop.js";
import { type Call, conversationsAt, isOwnContinuation } from "../remind/conversations.js";
import type { ItemKind } from "../remind/item.js";
import { withStateLock } from "../remind/lock.js";
import { observe } from "../remind/observe.js";
import { loadState, saveState } from "../remind/state.js";
import { transition } from "../remind/transition.js";
import { realPath } from "../util/real-path.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { statePath } from "../workspace/store.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";

export interface RemindOptions {
  /** Once the reminder has been ignored, repair and commit what is safe to commit. */
  autoCommit?: boolean | undefined;
  layout?: LayoutName | undefined;
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

/** A harness's call at the start or the end of a turn, or after one of its tools. */
export interface Moment extends Call {
  at: "start" | "end" | "tool";
  harness: HarnessName;
  session: string;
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
}

/** `notice` is for the person. */
type Answer = Reminder & { notice?: Masked | undefined };

const silence = (): Reminder => ({ version: 1, text: masked``, items: [], escalate: false });

function answer(workspace: Workspace, options: RemindOptions, call: Call & Pick<Moment, "layout">): Answer {
  const now = Date.now();
  const state = loadState(workspace);
  if (isOwnContinuation(state.conversations, call)) return silence();
  if (workspace.git) refreshAbsolutePath(workspace.git.repository.commonDir);

  const { layout, journal } = options;
  const fallback = state.checkpoint.layout ?? call.layout;
  const how = { layout, fallback, journal, caller: call.harness, sparesOthers: call.at !== "turn" };
  const seen = observe(workspace, state.checkpoint, conversationsAt(state.conversations, call, now), how, now);
  const observation = options.autoCommit && call.at !== "tool" ? afterBackstop(workspace, seen, how, now) : seen;
  const { text, items, escalate, notice, state: next } = transition(state, observation, call, now);
  // With no record of it, a continuation could be repeated for ever.
  if (!saveState(workspace, next) && call.at === "end") return silence();
  return { version: 1, text, items: items.map(({ kind, paths }) => ({ kind, paths })), escalate, notice };
}

/** Without a moment, the call stands for a whole turn. A folder that has never existed is no error to a harness. */
export function remindAt(dir: string, options: RemindOptions, moment?: Moment): Answer {
  if (moment && !existsSync(dir) && !existsSync(journalPath(dir))) return silence();
  const statusOf = (repository: Repository): Status =>
    readStatusAgain(repository, statePath("reminder-index", dir, repository));
  const open = (): Workspace =>
    existsSync(dir) ? openWorkspace(dir, statusOf) : openEvenIfGone(dir, options).workspace;
  return withStateLock(realPath(dir), () => answer(open(), options, moment ?? { at: "turn" }));
}

/** What to tell the agent about its memory. Call it once after each turn. */
export function remind(dir: string, options: RemindOptions = {}): Reminder {
  const { notice, ...reminder } = remindAt(dir, options);
  return reminder;
}
