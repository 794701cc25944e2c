import { unique } from "../util/collections.js";
import { allOf, conversationsAt, fileKey } from "./conversations.js";
import { withStateLock } from "./lock.js";
import { loadState, type Place, saveState } from "./state.js";

/** Says that a conversation is about to write these files, so that no other is taken for their author. */
export function noteWrite(
  place: Place,
  by: { harness?: string | undefined; session?: string | undefined },
  paths: readonly string[],
): void {
  if (!by.session) return;
  withStateLock(place.dir, () => {
    const state = loadState(place);
    const { caller, ...rest } = conversationsAt(state.conversations, { ...by, at: "tool" }, Date.now());
    const turn = { ...caller.turn, announced: unique([...caller.turn.announced, ...paths.map(fileKey)]) };
    saveState(place, { ...state, conversations: allOf({ ...rest, caller: { ...caller, turn } }) });
  });
}
