import { digest } from "../util/digest.js";
import { OPENING } from "./compose.js";
import { type Item, isUrgent } from "./item.js";

/** A harness's call at the start or the end of a turn. */
export interface Moment {
  at: "start" | "end";
  session: string;
  /** The harness's id for the turn, where it gives one. */
  turnId?: string | undefined;
  /** At the start, what the model is about to be sent. */
  prompt?: string | undefined;
  /** The harness's own word that a hook has already continued this turn. */
  continued?: boolean | undefined;
}

/** Our own account of a session's current turn, since no harness reliably ends a loop. */
export interface Turn {
  session: string;
  id?: string | undefined;
  /** The urgent keys that it has been counted for. */
  counted: string[];
  continued: boolean;
  ended: boolean;
}

const MAX_SESSIONS = 16;

/** Gemini CLI announces our own continuation as the start of a turn. */
export const isOwnContinuation = ({ at, prompt }: Moment, turn: Turn): boolean =>
  at === "start" && turn.continued && !turn.ended && (prompt?.includes(OPENING) ?? false);

export function turnAt(turns: readonly Turn[], moment: Moment): Turn {
  const [session, id] = [digest(moment.session), moment.turnId && digest(moment.turnId)];
  const known = turns.find((turn) => turn.session === session);
  const fresh: Turn = { session, id, counted: [], continued: false, ended: false };
  if (!known) return fresh;
  if (moment.at === "start") return isOwnContinuation(moment, known) ? known : fresh;
  if (moment.continued) return known;
  if (id && known.id && id !== known.id) return fresh;
  // An end after an end, with no start between: it counts as a turn, but might be a loop, so it is not continued again.
  return known.ended ? { ...fresh, continued: known.continued } : known;
}

export const withTurn = (turns: readonly Turn[], turn: Turn): Turn[] =>
  [turn, ...turns.filter(({ session }) => session !== turn.session)].slice(0, MAX_SESSIONS);

/** A turn after a call that told the model of these items. At its end, telling anything continues it. */
export function afterCall(turn: Turn, { at }: Moment, told: readonly Item[]): Turn {
  const continues = at === "end" && told.length > 0;
  const counted = [...turn.counted, ...told.filter(isUrgent).flatMap(({ keys }) => keys)];
  return { ...turn, counted, continued: turn.continued || continues, ended: at === "end" && !continues };
}
