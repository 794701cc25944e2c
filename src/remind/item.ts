import type { Finding } from "../engine/finding.js";
import { named } from "../engine/mask.js";
import { clip } from "../util/text.js";

/** Most urgent first. */
const ITEM_KINDS = [
  ...["merge", "secret", "commit", "auto-commit", "past-hook", "lost-text"],
  ...["broken-link", "unindexed", "core-pressure", "other", "diverged"],
] as const;

export type ItemKind = (typeof ITEM_KINDS)[number];

/** One thing to tell the agent. */
export interface Item {
  kind: ItemKind;
  paths: string[];
  /** One for each thing that it reports, the same for as long as that thing is. They hold no memory text. */
  keys: string[];
  /** Always shown. */
  heading: string;
  /** Shown as far as there is room. */
  details: string[];
  /** How many details there are, if not all were written out. */
  total?: number;
  /** The command to run. Shown whole, on its own line. */
  command?: string | undefined;
  /** Only warnings, which are repeated less often. */
  mild?: boolean;
}

/** Urgent items are repeated every turn, may continue a turn, and escalate. The rest is advice. */
export const isUrgent = ({ kind }: Item): boolean => kind === "merge" || kind === "secret" || kind === "commit";

export const findingLine = ({ path, line, message, hint }: Finding): string =>
  `${named(path, undefined)}:${line}: ${clip(message, 300)}. Next: ${hint}`;

export const byUrgency = (items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind));
