import { type Masked, mask, namedList } from "../engine/mask.js";
import type { Memory } from "../memory/memory.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { count } from "../util/text.js";

/** Most urgent first. */
export const ITEM_KINDS = [
  ...["merge", "secret", "commit", "auto-commit", "past-hook", "protected", "lost-text"],
  ...["broken-link", "unindexed", "core-pressure", "other", "diverged", "receipt"],
] as const;

export type ItemKind = (typeof ITEM_KINDS)[number];

/** The most characters in one reminder. */
export const MAX_REMINDER = 2000;

/** One thing to tell the agent. */
export interface Item {
  kind: ItemKind;
  paths: Masked[];
  /** One for each thing that it reports, the same for as long as that thing is. They hold no memory text. */
  keys: string[];
  /** Always shown. */
  heading: Masked;
  /** Shown as far as there is room. */
  details: Masked[];
  /** How many details there are, if not all were written out. */
  total?: number;
  /** A line to run, and the sentence that asks for it. */
  action?: { sentence: Masked; line: Masked } | undefined;
  /** Only warnings, which are repeated less often. */
  mild?: boolean;
  /** For a kind that is otherwise urgent: an old secret, or a commit on which nothing depends. */
  isAdvice?: boolean;
  /** What the turn which did it should hear of, even if that means continuing it. */
  cannotWait?: boolean;
  /** For an urgent item, the files that it is about, by `fileKey`. */
  files?: string[];
  /** What the person is told of it. */
  notice?: Masked | undefined;
  /** In place of all the rest, until it is known which of the secrets are new. */
  secretFiles?: SecretFile[];
}

export interface SecretFile {
  file: string;
  path: Masked;
  /** One for each secret that it holds now. */
  keys: string[];
  details: Masked[];
  isCommitted: boolean;
}

/** Something that happened, and that no later check of the memory would show. It is kept until it has been told. */
export interface Event {
  item: Item;
  /** The conversations that may have caused it. None, if it happened between turns. */
  authors: string[];
}

/** Urgent items are repeated every turn, and escalate. The rest is told once. */
export const isUrgent = ({ kind, isAdvice }: Item): boolean =>
  !isAdvice && (kind === "merge" || kind === "secret" || kind === "commit");

/** The line that shows the health view. */
export const statusLine = (dir: Masked): Masked => mask(commandLine([...program(), dir]), []);

export const byUrgency = (items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind));

export const amount = (number: number, noun: string): Masked => mask(count(number, noun), []);

export const maskedPaths = (paths: readonly string[], memory: Memory): Masked[] =>
  paths.map((path) => mask(path, memory));

/** As many names as fit into a heading. */
export function namesOf(paths: readonly string[], memory: Memory): Masked {
  let most = 12;
  while (most > 1 && namedList(paths, memory, most).length > 250) most--;
  return namedList(paths, memory, most);
}

/** Writes out no more details than a reminder has room for. */
export function detailsOf<T>(all: readonly T[], write: (each: T) => Masked): Pick<Item, "details" | "total"> {
  const details: Masked[] = [];
  let length = 0;
  for (const each of all) {
    if (length > MAX_REMINDER) break;
    const detail = write(each);
    details.push(detail);
    length += detail.length;
  }
  return { details, total: all.length };
}
