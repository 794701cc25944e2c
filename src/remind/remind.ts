import { mask, named } from "../engine/mask.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import type { LayoutName } from "../memory/layouts.js";
import { digest, readState, statePath, writeState } from "../state/store.js";
import { unfinishedOperation } from "../tree/status.js";
import { openWorkspace, type Workspace } from "../tree/work-tree.js";
import { listed, printable } from "../util/text.js";
import { autoCommit } from "./auto-commit.js";
import { compose } from "./compose.js";
import { ITEM_KINDS, type Item, type ItemKind, isUrgent } from "./item.js";
import {
  afterEscalating,
  afterTelling,
  isNews,
  NOTHING_SAID,
  PATIENCE,
  type Said,
  stanceOn,
  stillRelevant,
} from "./manners.js";
import { observe } from "./observe.js";
import { isOwnContinuation, type Moment, type Turn, turnAt, withTurn } from "./turn.js";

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

interface State {
  /** The commit and branch at the last turn. */
  head?: string | undefined;
  branch?: string | undefined;
  /** Events that have not yet reached the model. */
  backlog: Item[];
  said: Said;
  turns: Turn[];
  /** While the repository's fingerprint is this, and no advice falls due, there is nothing to say. */
  quiet?: string | undefined;
}

const SILENCE: Reminder = { version: 1, text: "", items: [], escalate: false };

/** Names the state of a clean repository. Nothing for one that has work in progress. */
function fingerprint({ git }: Workspace, layout: string | undefined): string | undefined {
  if (!git || git.status.uncommitted.length > 0 || unfinishedOperation(git.repository)) return undefined;
  return digest(JSON.stringify([git.status, layout]));
}

const byUrgency = (items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind));

const TOPICS: Partial<Record<ItemKind, string>> = {
  merge: "an unfinished merge",
  secret: "a secret",
  commit: "uncommitted changes",
};

function noticeFor(dir: string, urgent: readonly Item[], committed: Item | undefined): string {
  const what = urgent.map(
    ({ kind, paths }) => `${TOPICS[kind]}${paths.length > 0 ? ` (${listed(paths.slice(0, 4).map(named))})` : ""}`,
  );
  const left =
    what.length > 0 ? ` Its memory has ${what.join(" and ")}. To see it all, run: memfs-doctor ${printable(dir)}` : "";
  const done = committed?.paths.length ? ` Committed for it: ${listed(committed.paths.map(named))}.` : "";
  return `memfs-doctor: the agent has ignored its memory reminder for ${PATIENCE} turns.${done}${left}`;
}

/** One call of the reminder. Without a moment, the call stands for a whole turn. `notice` is for the person. */
export function remindAt(
  folder: string,
  options: RemindOptions,
  moment?: Moment,
): Reminder & { notice?: string | undefined } {
  const now = Date.now();
  let workspace = openWorkspace(folder);
  const file = statePath("reminder", workspace.dir, workspace.git?.repository);
  const state = readState<State>(file) ?? { backlog: [], said: NOTHING_SAID, turns: [] };
  const turn = moment && turnAt(state.turns, moment);
  if (moment && turn && isOwnContinuation(moment, turn)) return SILENCE;
  if (workspace.git) refreshAbsolutePath(workspace.git.repository.commonDir);

  const isDue = Object.values(state.said.due).some((due) => due <= now);
  if (state.quiet && state.quiet === fingerprint(workspace, options.layout) && !isDue) {
    if (turn && state.turns.some(({ continued }) => continued))
      writeState(file, { ...state, turns: withTurn(state.turns, turn) });
    return SILENCE;
  }

  // Another branch has other text, and that is no loss.
  const lastHead = state.branch === workspace.git?.status.branch ? state.head : undefined;
  const seen = observe(workspace, options.layout, lastHead);
  let { standing } = seen;
  const stance = stanceOn(stillRelevant(state.said, standing, now), standing);
  const isIgnored = standing.some((item) => item.kind === "commit" && stanceOn(state.said, [item]).escalate);
  const committed =
    options.autoCommit && stance.escalate && isIgnored ? autoCommit(workspace, options.layout) : undefined;
  if (options.autoCommit && isIgnored) {
    workspace = openWorkspace(folder);
    standing = observe(workspace, options.layout, undefined).standing;
  }

  const events = [...state.backlog, ...seen.events, ...(committed ? [committed] : [])];
  const urgent = standing.filter(isUrgent);
  let said = stillRelevant(state.said, [...standing, ...events], now);
  const mayContinue = moment?.at !== "end" || !(moment.continued || turn?.continued);
  // A harness tells the person and leaves the model be. A caller of the library may want the text for a stronger one.
  const insists = mayContinue && (stance.insist || (stance.announce && !moment)) && urgent.length > 0;
  const warnsOfCommit = (item: Item): boolean => insists && item.kind === "lost-text" && standing.includes(item);
  const advice = [...standing, ...events].filter(
    (item) => !isUrgent(item) && (isNews(said, item) || warnsOfCommit(item)),
  );
  // At the end of a turn, text reaches the model only by continuing it, which advice is not worth.
  const wanted = insists ? [...urgent, ...advice] : moment?.at === "end" ? [] : advice;
  const { text, included } = compose(workspace.dir, byUrgency(wanted));

  said = afterTelling(said, included, turn?.counted ?? [], now);
  if (stance.announce) said = afterEscalating(said, urgent, now);
  const continues = moment?.at === "end" && text !== "";
  const counted = [...(turn?.counted ?? []), ...included.filter(isUrgent).flatMap(({ keys }) => keys)];
  const backlog = events.filter((item) => isNews(said, item)).slice(-10);
  const settled = urgent.length === 0 && backlog.length === 0 && !standing.some((item) => isNews(said, item));
  const merging = standing.some(({ kind }) => kind === "merge");
  const { head, branch } = merging ? state : (workspace.git?.status ?? {});
  const saved = writeState(file, {
    head,
    branch,
    backlog: backlog.map((item) => ({ ...item, paths: item.paths.map((path) => mask(path)) })),
    said,
    turns: turn
      ? withTurn(state.turns, {
          ...turn,
          counted,
          continued: turn.continued || continues,
          ended: moment.at === "end" && !continues,
        })
      : state.turns,
    quiet: settled ? fingerprint(workspace, options.layout) : undefined,
  } satisfies State);
  // With no record of it, a continuation could be repeated for ever.
  if (continues && !saved) return SILENCE;

  const reported = byUrgency([...new Set([...(stance.escalate ? urgent : []), ...included])]);
  return {
    version: 1,
    text,
    items: reported.map(({ kind, paths }) => ({ kind, paths: paths.map((path) => mask(path).toWellFormed()) })),
    escalate: stance.escalate,
    notice: stance.announce || committed?.paths.length ? noticeFor(workspace.dir, urgent, committed) : undefined,
  };
}

/** What to tell the agent about its memory. Call it once after each turn. */
export function remind(dir: string, options: RemindOptions = {}): Reminder {
  const { notice, ...reminder } = remindAt(dir, options);
  return reminder;
}
