import { joinMasked, type Masked, mask, masked, namedList } from "../engine/mask.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import type { Item, ItemKind } from "./item.js";
import { PATIENCE } from "./repetition.js";

const TOPICS: Partial<Record<ItemKind, Masked>> = {
  merge: masked`an unfinished merge`,
  secret: masked`a secret`,
  commit: masked`uncommitted changes`,
};

const topicOf = ({ kind, paths }: Item): Masked =>
  masked`${TOPICS[kind]}${paths.length > 0 && masked` (${namedList(paths, [])})`}`;

/** What the person is told: that the agent has ignored the reminder, or has changed one of the person's files. */
export function noticeFor(dir: Masked, escalating: readonly Item[], happened: readonly Item[]): Masked | undefined {
  const pathsIn = (kind: ItemKind): Masked[] => happened.flatMap((item) => (item.kind === kind ? item.paths : []));
  const [committed, changed] = [pathsIn("auto-commit"), pathsIn("protected")];
  if (escalating.length + committed.length + changed.length === 0) return undefined;
  const look = mask(commandLine([...program(), dir]), []);
  return joinMasked(
    [
      masked`memfs-doctor:`,
      escalating.length + committed.length > 0 &&
        masked`the agent has ignored its memory reminder for ${PATIENCE} turns.`,
      committed.length > 0 && masked`Committed for it: ${namedList(committed, [])}.`,
      escalating.length > 0 &&
        masked`Its memory has ${joinMasked(escalating.map(topicOf), ", ")}. To see it all, run: ${look}`,
      changed.length > 0 && masked`Changed during the agent's turn, although protected: ${namedList(changed, [])}.`,
    ],
    " ",
  );
}
