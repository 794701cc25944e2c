// From the stored state and what was observed to what is said and the next state. Nothing here reads or writes.
import type { Masked } from "../engine/mask.js";
import { unique } from "../util/collections.js";
import { allOf, type Call, type Conversation, closed } from "./conversations.js";
import { byUrgency, type Event, type Item, isLoss, isUrgent } from "./item.js";
import { noticeFor } from "./notice.js";
import type { Observation } from "./observe.js";
import {
  afterEscalating,
  afterTelling,
  hasTurnsLeft,
  isIgnored,
  isNewAdvice,
  isNewInTurn,
  needsEscalating,
  refreshed,
  type Tally,
} from "./repetition.js";
import type { State } from "./state.js";
import { compose } from "./text.js";

const MAX_BACKLOG = 20;

export interface Outcome {
  text: Masked;
  /** What the text is about, and what is being ignored. */
  items: Item[];
  escalate: boolean;
  notice: Masked | undefined;
  state: State;
}

const isInTurn = ({ others }: Tally, id: string): boolean => others.some((each) => each.id === id && each.turn.isOpen);

/** An event waits for the turn that caused it. Once that is over, whoever comes next is told. */
const isForCaller = (tally: Tally, { authors }: Event): boolean =>
  authors.includes(tally.caller.id) || !authors.some((id) => isInTurn(tally, id));

function choose(tally: Tally, call: Call, current: readonly Item[], events: readonly Item[]): Item[] {
  const { turn } = tally.caller;
  if (call.at === "end" && (call.continued || turn.continuedWith || turn.usedTools)) return [];
  // On escalation, a harness tells the person and leaves the model be. Any other caller may want the text for a stronger one.
  const isDue = (item: Item): boolean =>
    call.at === "tool"
      ? isNewInTurn(tally, item)
      : hasTurnsLeft(tally, item) || (call.at === "turn" && needsEscalating(tally, item));
  const urgent = current.filter((item) => isUrgent(item) && isDue(item));
  // A request to commit never comes without the warning that the commit would lose text.
  const warnings = urgent.some(({ kind }) => kind === "commit") ? current.filter(isLoss) : [];
  const news = [...events, ...current.filter((item) => !isUrgent(item) && isNewAdvice(tally, item))];
  const pressing = [...urgent, ...news.filter(({ cannotWait }) => cannotWait), ...warnings];
  // At the end of a turn, text reaches the model only by continuing it, which advice alone is not worth.
  if (call.at === "tool" || (call.at === "end" && pressing.length === 0)) return unique(pressing);
  return unique([...news, ...pressing]);
}

/** The journal and git can both see one loss. It is told once, by the first item that names all of its files. */
function coverOf(items: readonly Item[], item: Item): Item {
  const covers = ({ paths }: Item): boolean => item.paths.every((path) => paths.includes(path));
  return (item.mayRepeat && items.filter(isLoss).find(covers)) || item;
}

function afterCall(caller: Conversation, { at }: Call, text: string): Conversation {
  const { turn } = caller;
  if (at === "tool") return { ...caller, turn: { ...turn, usedTools: true } };
  if (at !== "end") return caller;
  return { ...caller, turn: text ? { ...turn, continuedWith: text.split("\n", 1)[0] } : closed(turn) };
}

function backlogAfter(tally: Tally, events: readonly Event[], told: readonly Item[]): Event[] {
  return events.slice(-MAX_BACKLOG).flatMap(({ item, authors }) => {
    if (!told.includes(item)) return { item, authors };
    const waiting = authors.filter((id) => isInTurn(tally, id));
    return waiting.length > 0 ? { item, authors: waiting } : [];
  });
}

export function transition(state: State, observation: Observation, call: Call, now: number): Outcome {
  const { dir, items, isWhole, conversations, checkpoint } = observation;
  const before = refreshed({ ...conversations, said: state.said }, isWhole ? items : undefined, now);
  const events = [...state.backlog, ...observation.events];
  const urgent = items.filter(isUrgent);
  // In the middle of a turn, the agent has not yet had its chance.
  const escalating = call.at === "tool" ? [] : urgent.filter((item) => needsEscalating(before, item));
  const ignored = urgent.filter((item) => isIgnored(before, item));

  const ownEvents = events.filter((event) => isForCaller(before, event)).map(({ item }) => item);
  const chosen = choose(before, call, items, ownEvents);
  const distinct = chosen.filter((item) => coverOf(chosen, item) === item);
  const { text, included } = compose(dir, distinct, call.at === "turn" && escalating.length > 0);
  const told = chosen.filter((item) => included.includes(coverOf(chosen, item)));
  const after = afterEscalating(afterTelling(before, told, now), escalating, now);

  const happened = observation.events.map(({ item }) => item);
  return {
    text,
    items: byUrgency(unique([...ignored, ...included])),
    escalate: ignored.length > 0 || happened.some(({ kind }) => kind === "auto-commit"),
    notice: noticeFor(dir, escalating, happened),
    state: {
      checkpoint,
      backlog: backlogAfter(after, events, told),
      said: after.said,
      conversations: allOf({ ...after, caller: afterCall(after.caller, call, text) }),
    },
  };
}
