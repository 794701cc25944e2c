import { type Masked, mask } from "../engine/mask.js";
import { unique } from "../util/collections.js";
import { allOf, type Call, conversationsAt, fileKey } from "./conversations.js";
import { receiptItem } from "./loss-items.js";
import { loadState, type StatePlace, saveState, withStateLock } from "./state.js";

/**
 * Says that a conversation is about to write these files, so that no other is taken for their author. A receipt waits for
 * that conversation's next call.
 */
export function noteWrite(
  place: StatePlace,
  by: Pick<Call, "harness" | "session" | "writer">,
  paths: readonly string[],
  receipt?: Masked,
): void {
  if (!by.session && !receipt) return;
  withStateLock(place.dir, () => {
    const state = loadState(place);
    const { caller, ...rest } = conversationsAt(state.conversations, { ...by, at: "tool" }, Date.now());
    const isUnseen = !state.conversations.some((each) => each.id === caller.id && !each.isUnseen);
    const turn = { ...caller.turn, announced: unique([...caller.turn.announced, ...paths.map(fileKey)]) };
    const named = paths.filter((path) => receipt?.includes(path)).map((path) => mask(path, []));
    saveState(place, {
      ...state,
      backlog: receipt
        ? [...state.backlog, { item: receiptItem(receipt, named), authors: [caller.id] }]
        : state.backlog,
      conversations: allOf({ ...rest, caller: { ...caller, turn, isUnseen } }),
    });
  });
}
