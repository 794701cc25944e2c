import { namedList } from "../engine/mask.js";
import { shellWord } from "../util/shell.js";
import type { Item, ItemKind } from "./item.js";
import { PATIENCE } from "./repetition.js";

const TOPICS: Partial<Record<ItemKind, string>> = {
  merge: "an unfinished merge",
  secret: "a secret",
  commit: "uncommitted changes",
};

/** What the person is told when the agent has ignored the reminder. */
export function noticeFor(dir: string, urgent: readonly Item[], committed: readonly string[]): string {
  const topics = urgent.map(
    ({ kind, paths }) => `${TOPICS[kind]}${paths.length > 0 ? ` (${namedList(paths, undefined)})` : ""}`,
  );
  return [
    `memfs-doctor: the agent has ignored its memory reminder for ${PATIENCE} turns.`,
    committed.length > 0 && `Committed for it: ${namedList(committed, undefined)}.`,
    topics.length > 0 && `Its memory has ${topics.join(" and ")}. To see it all, run: memfs-doctor ${shellWord(dir)}`,
  ]
    .filter(Boolean)
    .join(" ");
}
