import { mask } from "../engine/mask.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import type { LayoutName } from "../layouts/index.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { openPending } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { autoCommit } from "./auto-commit.js";
import { compose } from "./compose.js";
import { commitKey } from "./git-items.js";
import { byUrgency, type Item, type ItemKind, isUrgent } from "./item.js";
import { noticeFor } from "./notice.js";
import { type Observation, observe } from "./observe.js";
import {
  afterEscalating,
  afterTelling,
  fallsDue,
  hasTurnsLeft,
  isNews,
  isOverdue,
  type Said,
  stillRelevant,
} from "./repetition.js";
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

interface Situation extends Observation {
  workspace: Workspace;
  layout: LayoutName;
  /** The urgent items that have been ignored for too long, as they were before the backstop acted. */
  ignored: Item[];
  /** The paths that the backstop has just committed. */
  committed: string[];
}

const branchOf = ({ git }: Workspace): string => digest(git?.status.branch ?? "");

/** Looks at the memory and, if a request to commit has been ignored, lets the backstop act. */
function assess(workspace: Workspace, state: State, options: RemindOptions): Situation {
  const change = openPending(workspace, { layout: options.layout, fallback: state.layout });
  const layout = change.after.layout.name as LayoutName;
  const last = state.head ? { commit: state.head, onSameBranch: state.branch === branchOf(workspace) } : undefined;
  const seen = observe(workspace, change, last);
  const events = [...state.backlog, ...seen.events];
  const ignored = seen.standing.filter(({ keys }) => keys.some((key) => isOverdue(state.said, key)));
  const situation = { workspace, layout, standing: seen.standing, events, ignored, committed: [] };
  if (!options.autoCommit || !ignored.some(({ kind }) => kind === "commit")) return situation;

  const overdue = workspace.git?.status.uncommitted.filter((file) => isOverdue(state.said, commitKey(file))) ?? [];
  const outcome = autoCommit(
    workspace,
    layout,
    overdue.map(({ path }) => path),
  );
  const after = openWorkspace(workspace.dir);
  const { standing } = observe(after, openPending(after, { layout }));
  return {
    ...situation,
    workspace: after,
    standing,
    events: outcome ? [...events, outcome] : events,
    committed: outcome?.paths ?? [],
  };
}

function choose(
  { standing, events }: Situation,
  said: Said,
  moment: Moment | undefined,
  turn: Turn | undefined,
): Item[] {
  if (moment?.at === "end" && (moment.continued || turn?.continued)) return [];
  // On escalation, a harness tells the person and leaves the model be. Any other caller may want the text for a stronger one.
  const urgent = standing
    .filter(isUrgent)
    .filter((item) => hasTurnsLeft(said, item) || (!moment && fallsDue(said, item)));
  // At the end of a turn, text reaches the model only by continuing it, which advice is not worth.
  if (moment?.at === "end" && urgent.length === 0) return [];
  // A request to commit never comes without the warning that the commit would lose text.
  const warnings = urgent.some(({ kind }) => kind === "commit")
    ? standing.filter(({ kind }) => kind === "lost-text")
    : [];
  return unique([
    ...urgent,
    ...warnings,
    ...[...standing, ...events].filter((item) => !isUrgent(item) && isNews(said, item)),
  ]);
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

  const situation = assess(opened, state, options);
  const { workspace, layout, standing, events, ignored, committed } = situation;
  const urgent = standing.filter(isUrgent);
  const before = stillRelevant(state.said, [...standing, ...events], now);
  const escalating = urgent.filter((item) => fallsDue(before, item));
  const { text, included } = compose(
    workspace.dir,
    choose(situation, before, moment, turn),
    escalating.length > 0 && !moment,
  );
  const said = afterEscalating(afterTelling(before, included, turn?.counted ?? [], now), escalating, now);

  const untold = (items: Item[]): Item[] => items.filter((item) => isUrgent(item) || isNews(said, item));
  // What a merge or rebase does to the text is judged once it is finished.
  const { head, branch } = urgent.some(({ kind }) => kind === "merge")
    ? state
    : { head: workspace.git?.status.head, branch: branchOf(workspace) };
  const saved = saveState(workspace, {
    head,
    branch,
    layout,
    backlog: untold(events),
    said,
    turns: turn ? withTurn(state.turns, afterCall(turn, moment, included)) : state.turns,
    quiet: untold([...standing, ...events]).length === 0 ? restingAs : undefined,
  });
  // With no record of it, a continuation could be repeated for ever.
  if (moment?.at === "end" && !saved) return SILENCE;

  const reported = byUrgency(
    unique([...urgent.filter((item) => ignored.some(({ kind }) => kind === item.kind)), ...included]),
  );
  return {
    version: 1,
    text,
    items: reported.map(({ kind, paths }) => ({ kind, paths: paths.map((path) => mask(path, undefined)) })),
    escalate: ignored.length > 0,
    notice: escalating.length + committed.length > 0 ? noticeFor(workspace.dir, escalating, committed) : undefined,
  };
}

/** What to tell the agent about its memory. Call it once after each turn. */
export function remind(dir: string, options: RemindOptions = {}): Reminder {
  const { notice, ...reminder } = remindAt(dir, options);
  return reminder;
}
