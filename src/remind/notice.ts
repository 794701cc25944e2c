import { joinMasked, type Masked, masked, namedList } from "../engine/mask.js";
import type { Item, ItemKind } from "./item.js";
import { statusLine } from "./item.js";
import { PATIENCE } from "./repetition.js";

const TOPICS: Partial<Record<ItemKind, Masked>> = {
  merge: masked`an unfinished merge`,
  secret: masked`a secret`,
  commit: masked`uncommitted changes`,
};

const topicOf = ({ kind, paths }: Item): Masked =>
  masked`${TOPICS[kind]}${paths.length > 0 && masked` (${namedList(paths, [])})`}`;

/** What the person is told: that the agent has ignored the reminder. */
export function noticesFor(dir: Masked, escalating: readonly Item[], items: readonly Item[]): Masked[] {
  const committed = items.flatMap(({ kind, paths }) => (kind === "auto-commit" ? paths : []));
  const ignored = masked`the agent has ignored its memory reminder for ${PATIENCE} turns.`;
  return [
    escalating.length > 0 &&
      masked`${ignored} Its memory has ${joinMasked(escalating.map(topicOf), ", ")}. To see it all, run: ${statusLine(dir)}`,
    committed.length > 0 &&
      masked`the agent left its memory uncommitted for ${PATIENCE} turns. Committed for it: ${namedList(committed, [])}.`,
  ].flatMap((notice) => notice || []);
}

export const noticeOf = (notices: readonly Masked[]): Masked | undefined =>
  notices.length > 0
    ? joinMasked(
        notices.map((notice) => masked`memfs-doctor: ${notice}`),
        "\n",
      )
    : undefined;
