// From the stored state and what was observed to what is said and the next state. Nothing here reads or writes.
import { joinMasked, type Masked, masked } from "../engine/mask.js";
import { unique } from "../util/collections.js";
import { allOf, type Call, type Conversation, closed } from "./conversations.js";
import { byUrgency, type Event, type Item, isUrgent } from "./item.js";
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
import { bySecretAge } from "./secret-items.js";
import type { State } from "./state.js";
import { compose, noticesFor } from "./text.js";

const MAX_BACKLOG = 20;
const MAX_NOTICES = 5;

interface Outcome {
  text: Masked;
  /** What the text is about, and what is being ignored. */
  items: Item[];
  escalate: boolean;
  notice: Masked | undefined;
  state: State;
}

const isInTurn = ({ others }: Tally, id: string): boolean =>
  others.some((each) => each.id === id && each.turn.isOpen && !each.by.writer);

const isReceipt = ({ item }: Event): boolean => item.kind === "receipt";

/** An event waits for the turn that caused it. Once that is over, whoever comes next is told, unless it is a receipt. */
function isForCaller(tally: Tally, call: Call, event: Event): boolean {
  const { authors } = event;
  if (authors.includes(tally.caller.id)) return true;
  if (isReceipt(event)) return call.at === "turn" && !tally.others.some(({ id }) => authors.includes(id));
  return !authors.some((id) => isInTurn(tally, id));
}

/** Only what this turn did can continue this turn. */
function isDoneInTurn({ caller: { turn, counts } }: Tally, item: Item, isFirstSight = false): boolean {
  const isUnheardOf = item.keys.some((key) => !(key in counts));
  const isEdited = isFirstSight || !!item.files?.some((file) => turn.edited.includes(file));
  if (item.kind === "merge") return isUnheardOf;
  return isEdited && (item.kind === "commit" ? !!item.cannotWait : isUnheardOf);
}

function choose(
  tally: Tally,
  call: Call,
  current: readonly Item[],
  events: readonly Event[],
  isFirstSight?: boolean,
): Item[] {
  const { id, turn } = tally.caller;
  if (call.writer || (call.at === "end" && (call.continued || turn.continuedWith || turn.usedTools))) return [];
  // On escalation, a harness tells the person and leaves the model be. Any other caller may want the text for a stronger one.
  const isDue = (item: Item): boolean =>
    call.at === "tool"
      ? isNewInTurn(tally, item)
      : hasTurnsLeft(tally, item) || (call.at === "turn" && needsEscalating(tally, item));
  const urgent = current.filter((item) => isUrgent(item) && isDue(item));
  const happened = events.map(({ item }) => item);
  if (call.at === "tool")
    return [...urgent, ...happened.filter(({ kind, cannotWait }) => cannotWait || kind === "receipt")];
  // At the end of a turn, text reaches the model only by continuing it, which costs a request.
  const continues =
    urgent.some((item) => isDoneInTurn(tally, item, isFirstSight)) ||
    events.some(({ item, authors }) => item.cannotWait && authors.includes(id));
  if (call.at === "end" && !continues) return [];
  const isNews = (item: Item): boolean =>
    !isUrgent(item) && isNewAdvice(tally, item) && !(call.at === "end" && item.isAdvice);
  return [...happened, ...current.filter(isNews), ...urgent];
}

function afterCall(caller: Conversation, { at, dropsEnd }: Call, text: string): Conversation {
  const { turn } = caller;
  if (at === "tool" && dropsEnd) return { ...caller, turn: { ...turn, usedTools: true } };
  if (at !== "end") return caller;
  return { ...caller, turn: text ? { ...turn, continuedWith: text.split("\n", 1)[0] } : closed(turn) };
}

/** The person has had the notices of the `noticed` items, and gets none twice. */
function backlogAfter(
  tally: Tally,
  events: readonly Event[],
  told: readonly Item[],
  noticed: ReadonlySet<Item>,
): Event[] {
  const waiting = events.flatMap(({ item, authors: all }) => {
    const authors = told.includes(item) ? all.filter((id) => isInTurn(tally, id)) : all;
    if (told.includes(item) && authors.length === 0) return [];
    return { item: noticed.has(item) ? { ...item, notice: undefined } : item, authors };
  });
  // A receipt whose conversation never comes back must not crowd out anything else.
  return [waiting.filter((event) => !isReceipt(event)), waiting.filter(isReceipt)].flatMap((each) =>
    each.slice(-MAX_BACKLOG),
  );
}

export function transition(state: State, observation: Observation, call: Call, now: number): Outcome {
  const { dir, isWhole, conversations, checkpoint } = observation;
  const isFirstCall = state.conversations.every(({ isUnseen }) => isUnseen);
  // With nothing to compare it with, all that is not committed may be this turn's doing.
  const isFirstSight = isFirstCall && !!checkpoint.isFirstSight && call.at !== "start";
  const known = state.said.secrets ?? (isFirstCall ? {} : undefined);
  const edited = new Set([...(state.unchecked ?? []), ...allOf(conversations).flatMap(({ turn }) => turn.edited)]);
  const { items, secrets } = bySecretAge(observation, edited, known, call, isFirstSight);
  const before = refreshed({ ...conversations, said: { ...state.said, secrets } }, isWhole ? items : undefined, now);
  const events = [...state.backlog, ...observation.events];
  const urgent = call.writer ? [] : items.filter(isUrgent);
  // In the middle of a turn, the agent has not yet had its chance.
  const escalating = call.at === "tool" ? [] : urgent.filter((item) => needsEscalating(before, item));
  const ignored = urgent.filter((item) => isIgnored(before, item));

  const ownEvents = events.filter((event) => isForCaller(before, call, event));
  const chosen = choose(before, call, items, ownEvents, isFirstSight);
  const { text, included: told } = compose(dir, chosen, call.at === "turn" && escalating.length > 0);
  // A commit that is only advised is asked for once a day, but `--auto-commit` still goes by the turns that left it undone.
  const undone = call.writer || call.at === "tool" ? [] : items.filter(({ kind }) => kind === "commit");
  const after = afterEscalating(afterTelling(before, told, undone, now), escalating, now);

  const happened = observation.events.map(({ item }) => item);
  const noticed = new Set([...ownEvents.map(({ item }) => item), ...told]);
  const news = [
    ...observation.notices,
    ...noticesFor(dir, escalating, happened),
    ...[...noticed].flatMap(({ notice }) => notice ?? []),
  ];
  const notices = unique([...(state.notices ?? []), ...news]).slice(-MAX_NOTICES);
  const isHeard = !call.writer && !call.noticeLater;
  const signed = isHeard ? notices.map((notice) => masked`memfs-doctor: ${notice}`) : [];
  return {
    text,
    items: byUrgency(unique([...ignored, ...told])),
    escalate: ignored.length > 0 || happened.some(({ kind }) => kind === "auto-commit"),
    notice: joinMasked(signed, "\n") || undefined,
    state: {
      checkpoint,
      backlog: backlogAfter(after, events, told, noticed),
      notices: isHeard ? [] : notices,
      said: after.said,
      unchecked: isWhole ? undefined : [...edited],
      conversations: allOf({ ...after, caller: afterCall(after.caller, call, text) }),
    },
  };
}
