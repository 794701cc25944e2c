import { mask } from "../engine/mask.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import type { LayoutName } from "../memory/layouts.js";
import { openWorkspace, type Workspace } from "../tree/work-tree.js";
import { unique } from "../util/collections.js";
import { autoCommit } from "./auto-commit.js";
import { compose } from "./compose.js";
import { byUrgency, type Item, type ItemKind, isUrgent } from "./item.js";
import { afterEscalating, afterTelling, isNews, type Said, type Stance, stanceOn, stillRelevant } from "./manners.js";
import { noticeFor } from "./notice.js";
import { observe } from "./observe.js";
import { fingerprint, loadState, type State, saveState } from "./state.js";
import { afterCall, isOwnContinuation, type Moment, type Turn, turnAt, withTurn } from "./turn.js";

export interface RemindOptions {
  /** Once the reminder has been ignored, repair and commit what is safe to commit. */
  autoCommit?: boolean | undefined;
  layout?: LayoutName | undefined;
}

export interface Reminder {
  version: 1;
  /** For the model: at most 2,000 characters, and "" when there is nothing to say. */
  text: string;
  /** What the text is about and, while `escalate` is set, what is being ignored. */
  items: { kind: ItemKind; paths: string[] }[];
  /** Set for as long as something urgent stands that the agent was told of in three turns. */
  escalate: boolean;
}

const SILENCE: Reminder = { version: 1, text: "", items: [], escalate: false };

interface Situation {
  workspace: Workspace;
  standing: Item[];
  events: Item[];
  stance: Stance;
  /** The paths that the backstop has just committed. */
  committed: string[];
}

/** Looks at the memory and, if a request to commit has been ignored, lets the backstop act. */
function assess(workspace: Workspace, state: State, options: RemindOptions, now: number): Situation {
  // Another branch has other text, and that is no loss.
  const lastHead = state.branch === workspace.git?.status.branch ? state.head : undefined;
  const { standing, events: recent } = observe(workspace, options.layout, lastHead);
  const said = stillRelevant(state.said, standing, now);
  const situation = {
    workspace,
    standing,
    events: [...state.backlog, ...recent],
    stance: stanceOn(said, standing),
    committed: [],
  };
  const isIgnored = stanceOn(
    said,
    standing.filter(({ kind }) => kind === "commit"),
  ).escalate;
  if (!options.autoCommit || !isIgnored) return situation;

  const outcome = autoCommit(workspace, options.layout);
  const after = openWorkspace(workspace.dir);
  return {
    ...situation,
    workspace: after,
    standing: observe(after, options.layout, undefined).standing,
    events: outcome ? [...situation.events, outcome] : situation.events,
    committed: outcome?.paths ?? [],
  };
}

function choose(
  { standing, events, stance }: Situation,
  said: Said,
  moment: Moment | undefined,
  turn: Turn | undefined,
): Item[] {
  const urgent = standing.filter(isUrgent);
  const advice = [...standing, ...events].filter((item) => !isUrgent(item) && isNews(said, item));
  const isSpent = moment?.at === "end" && (moment.continued || turn?.continued);
  // On escalation, a harness tells the person and leaves the model be. Any other caller may want the text for a stronger one.
  const insists = urgent.length > 0 && !isSpent && (stance.insist || (stance.announce && !moment));
  // A request to commit never comes without the warning that the commit would lose text.
  if (insists) return unique([...urgent, ...standing.filter(({ kind }) => kind === "lost-text"), ...advice]);
  // At the end of a turn, text reaches the model only by continuing it, which advice is not worth.
  return moment?.at === "end" ? [] : advice;
}

/** One call of the reminder. Without a moment, the call stands for a whole turn. `notice` is for the person. */
export function remindAt(
  folder: string,
  options: RemindOptions,
  moment?: Moment,
): Reminder & { notice?: string | undefined } {
  const now = Date.now();
  const opened = openWorkspace(folder);
  const state = loadState(opened);
  const turn = moment && turnAt(state.turns, moment);
  if (moment && turn && isOwnContinuation(moment, turn)) return SILENCE;
  if (opened.git) refreshAbsolutePath(opened.git.repository.commonDir);

  const restingAs = fingerprint(opened, options.layout);
  if (restingAs && restingAs === state.quiet && Object.values(state.said.due).every((due) => due > now)) {
    if (turn && state.turns.some(({ continued }) => continued))
      saveState(opened, { ...state, turns: withTurn(state.turns, turn) });
    return SILENCE;
  }

  const situation = assess(opened, state, options, now);
  const { workspace, standing, events, stance, committed } = situation;
  const urgent = standing.filter(isUrgent);
  let said = stillRelevant(state.said, [...standing, ...events], now);
  const { text, included } = compose(workspace.dir, choose(situation, said, moment, turn), stance.announce);
  said = afterTelling(said, included, turn?.counted ?? [], now);
  if (stance.announce) said = afterEscalating(said, urgent, now);

  const untold = (items: Item[]): Item[] => items.filter((item) => isUrgent(item) || isNews(said, item));
  // What a merge or rebase does to the text is judged once it is finished.
  const { head, branch } = urgent.some(({ kind }) => kind === "merge") ? state : (workspace.git?.status ?? {});
  const saved = saveState(workspace, {
    head,
    branch,
    backlog: untold(events),
    said,
    turns: turn ? withTurn(state.turns, afterCall(turn, moment, included)) : state.turns,
    quiet: untold([...standing, ...events]).length === 0 ? restingAs : undefined,
  });
  // With no record of it, a continuation could be repeated for ever.
  if (moment?.at === "end" && !saved) return SILENCE;

  const reported = byUrgency(unique([...(stance.escalate ? urgent : []), ...included]));
  return {
    version: 1,
    text,
    items: reported.map(({ kind, paths }) => ({ kind, paths: paths.map((path) => mask(path).toWellFormed()) })),
    escalate: stance.escalate,
    notice: stance.announce || committed.length > 0 ? noticeFor(workspace.dir, urgent, committed) : undefined,
  };
}

/** What to tell the agent about its memory. Call it once after each turn. */
export function remind(dir: string, options: RemindOptions = {}): Reminder {
  const { notice, ...reminder } = remindAt(dir, options);
  return reminder;
}
