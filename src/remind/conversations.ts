// Which conversations are in a turn, and whose turn changed which file. Nothing here reads or writes.
import { only, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";

/** One call of the reminder. A caller that knows nothing of turns calls once for each whole "turn". */
export interface Call {
  at: "start" | "end" | "tool" | "turn";
  harness?: string | undefined;
  session?: string | undefined;
  /** A background writer of the harness, such as "flush". */
  writer?: string | undefined;
  /** The harness's id for the turn, where it gives one. */
  turnId?: string | undefined;
  /** At the start, what the model is about to be sent. */
  prompt?: string | undefined;
  /** The harness's own word that a hook has already continued this turn. */
  continued?: boolean | undefined;
  /** After a tool: the harness drops what is said at the end of a turn that used one. */
  dropsEnd?: boolean | undefined;
  /** The harness would not show the person a notice now. */
  noticeLater?: boolean | undefined;
}

interface Turn {
  id?: string | undefined;
  isOpen: boolean;
  /** The urgent keys that it has been told, and counted for. */
  told: string[];
  /** The files that changed while it was open, and those that the guard saw it about to write, by `fileKey`. */
  edited: string[];
  announced: string[];
  /** The first line of the text that we continued it with. */
  continuedWith?: string | undefined;
  /** Set once `dropsEnd` applies. */
  usedTools?: boolean;
}

export interface Conversation {
  id: string;
  by: Pick<Call, "harness" | "session" | "writer">;
  /** Only the guard has heard of it, so no call of its own will come for what it did. */
  isUnseen?: boolean;
  lastSeen: number;
  turn: Turn;
  /** For each urgent key, in how many of its turns it was told. */
  counts: Record<string, number>;
}

/** The conversations as one call finds them. */
export interface Conversations {
  caller: Conversation;
  others: Conversation[];
  /** Those that were in a turn at some time since the last call. */
  active: string[];
}

const MAX_CONVERSATIONS = 16;

/** No harness says that a turn was killed. One that has given no sign for so long is taken to be over. */
const TURN_TIMEOUT = 20 * 60 * 1000;

/** A file's name may be a secret, so it is not stored. */
export const fileKey = (path: string): string => digest(path);

function turnAt(known: Turn | undefined, { at, turnId, continued }: Call): Turn {
  const fresh: Turn = { id: turnId, isOpen: at !== "turn", told: [], edited: [], announced: [] };
  if (!known || at === "start" || at === "turn") return fresh;
  if (continued) return known;
  if (turnId && known.id && turnId !== known.id) return fresh;
  if (known.isOpen) return known;
  // An end after an end, with no start between, counts as a turn. It might be a loop, so it is not continued again.
  return at === "end" ? { ...fresh, continuedWith: known.continuedWith } : fresh;
}

/** A background writer may share the id of the conversation whose turn it must leave alone. */
const idOf = ({ harness = "", session = "", writer }: Call): string =>
  digest(`${harness} ${session}${writer ? ` ${writer}` : ""}`);

/** Some harnesses announce our own continuation as the start of a turn, with our text as its prompt. */
export function isOwnContinuation(stored: readonly Conversation[], call: Call): boolean {
  const turn = stored.find(({ id }) => id === idOf(call))?.turn;
  return call.at === "start" && !!turn?.isOpen && !!turn.continuedWith && !!call.prompt?.includes(turn.continuedWith);
}

export const closed = (turn: Turn): Turn => ({ ...turn, isOpen: false, told: [], edited: [], announced: [] });

export function conversationsAt(stored: readonly Conversation[], call: Call, now: number): Conversations {
  const id = idOf(call);
  const isOver = ({ lastSeen }: Conversation): boolean => Math.abs(now - lastSeen) > TURN_TIMEOUT;
  const known = stored.find((each) => each.id === id);
  // The library's `remind` names no conversation, so it stands for those that only the guard has heard of.
  const adopted = call.at === "turn" ? stored.filter(({ isUnseen }) => isUnseen) : [];
  const others = stored
    .filter((each) => each !== known && !adopted.includes(each))
    .map((each) => (isOver(each) ? { ...each, turn: closed(each.turn) } : each));
  const wasInTurn = call.at !== "start" || (known?.turn.isOpen && !isOver(known));
  const by = only(adopted.filter(({ by }) => !by.writer))?.by ?? {
    harness: call.harness,
    session: call.session,
    writer: call.writer,
  };
  return {
    caller: { id, by, lastSeen: now, turn: turnAt(known?.turn, call), counts: known?.counts ?? {} },
    others,
    active: [...(wasInTurn ? [id] : []), ...others.filter(({ turn }) => turn.isOpen).map((each) => each.id)],
  };
}

export const allOf = ({ caller, others }: Conversations): Conversation[] =>
  [caller, ...others].slice(0, MAX_CONVERSATIONS);

/** Whose turn may have changed a file since the last call. Nobody's, if it changed between turns. */
export function authorsOf(conversations: Conversations, key: string): string[] {
  const announcers = allOf(conversations).filter(({ turn }) => turn.announced.includes(key));
  return announcers.length > 0 ? announcers.map(({ id }) => id) : conversations.active;
}

export function withEdits(conversations: Conversations, keys: readonly string[]): Conversations {
  const changed = new Set(keys);
  const credited = (each: Conversation): Conversation => {
    if (!each.turn.isOpen) return each;
    const own = keys.filter((key) => authorsOf(conversations, key).includes(each.id));
    const announced = each.turn.announced.filter((key) => !changed.has(key));
    return { ...each, turn: { ...each.turn, edited: unique([...each.turn.edited, ...own]), announced } };
  };
  return { ...conversations, caller: credited(conversations.caller), others: conversations.others.map(credited) };
}

/** The files that another conversation's open turn may still be working on. */
export const heldByOthers = ({ others }: Conversations): string[] =>
  unique(others.flatMap(({ turn, by }) => (by.writer ? [] : turn.edited)));
