// What the health view, the machine's list and the report show. src/api/ works it out, and this folder only prints it.

import type { Masked } from "../engine/mask.js";
import type { Result } from "../engine/result.js";
import type { LoadedFile, Reach } from "./context.js";
import type { LogEntry } from "./log.js";

export type Tone = "error" | "warn" | "good";

/** `unchecked`: nothing is wrong, but something that matters could not be checked. */
export type HealthVerdict = "unhealthy" | "attention" | "unchecked" | "healthy";

/** By harm, except that what keeps a later command from working comes before it. */
export const CONCERN_KINDS = [
  ...(["gone", "not-loaded", "unfinished", "assumed", "secret", "lost-text", "settings", "past-secret"] as const),
  ...(["stranded", "findings", "by-hand", "unchecked", "unapproved", "uncommitted", "read-only"] as const),
  ...(["diverged", "behind", "unpushed", "harness", "hook", "journal"] as const),
];

export type ConcernKind = (typeof CONCERN_KINDS)[number];

/** Something for the person to do. */
export interface Concern {
  kind: ConcernKind;
  level: "error" | "warn";
  /** What is wrong, as a clause without a full stop. */
  problem: Masked;
  /** What to do, in whole sentences that lead up to the command. */
  advice: Masked;
  /** Runs as printed, from any folder. Absent where no command can help. */
  command?: Masked | undefined;
  /** In place of a command: the place of the one edit that only a person can decide on. */
  edit?: { file: Masked; line: number } | undefined;
  /** Another whole command, for a different choice or more detail, with a few words on what it is for. */
  other?: { purpose: Masked; command: Masked } | undefined;
}

/** One of the things that watch over a memory. */
export interface Safeguard {
  name: "Hook" | "Guard" | "Reminder" | "Journal";
  /** `partly` is live with a gap, and `none` is absent where none is expected. */
  state: "live" | "partly" | "dead" | "none";
  text: Masked;
}

export interface GitState {
  /** The last commit. Absent before the first. */
  commit: Masked | undefined;
  /** Whether this memory is kept by commits. If not, nothing counts as uncommitted. */
  commits: boolean;
  /** The merge, rebase or the like that was started and not finished. */
  operation: Masked | undefined;
  uncommitted: Masked[];
  unpushed: number;
  /** The commits that only the remote has, as of the last fetch. Absent for a branch that follows none. */
  behind: number | undefined;
}

/** A file, or without a path all of core memory, against one of its limits. */
export interface Fill {
  path?: Masked | undefined;
  unit: "characters" | "bytes" | "lines";
  used: number;
  cap: number;
}

export interface CapUse extends Fill {
  percent: number;
  tone: Tone;
}

export interface LoadedSection {
  path: Masked;
  title: Masked;
  characters: number;
}

/** Core memory. Apart from `caps`, each size counts only what is loaded. */
export interface Budget {
  /** Fullest first. */
  caps: CapUse[];
  characters: number;
  tokens: number;
  /** In the order in which the model gets them. */
  files: Omit<LoadedFile, "text">[];
  /** The largest. */
  sections: LoadedSection[];
}

export const isUnreachable = (reach: Reach): boolean => ["unindexed", "hidden", "cut"].includes(reach);

export interface NoteCounts {
  total: number;
  core: number;
  unreachable: number;
  /** Those that no index is meant to list. */
  unchecked: number;
}

/** Its findings have hints for the person, not for the agent. */
export interface Health extends Result {
  /** Set where the folder may lie in a repository that was not asked, or that failed. */
  isGitUnread?: boolean | undefined;
  dir: Masked;
  /** The project's name, the agent's, or else the folder's. */
  name: Masked;
  layoutTitle: Masked;
  /** The project that the memory belongs to, if its folder is gone. */
  goneProject: Masked | undefined;
  verdict: HealthVerdict;
  /** In the order in which to deal with them. */
  concerns: Concern[];
  /** What the verdict does not cover, as clauses. */
  unchecked: Masked[];
  /** Absent without a repository. */
  git: GitState | undefined;
  safeguards: Safeguard[];
  /** The recent ones, newest first. */
  changes: LogEntry[];
  /** Absent if the layout does not say what is in the prompt. */
  core?: Budget | undefined;
  /** Set while the model is given the last commit, and core memory on disk differs: the caps as they are on disk. */
  uncommittedCore: CapUse[] | undefined;
  notes: NoteCounts;
}

export interface ShownNote {
  path: Masked;
  reach: Reach;
}

export interface DatedFact {
  text: Masked;
  /** When it got this wording, in milliseconds since 1970. Absent if it is older than the history. */
  since: number | undefined;
  /** The last few wordings that it replaced, newest first. */
  replaced: { text: Masked; until: number }[];
}

export interface NoteFacts {
  path: Masked;
  parts: (DatedFact | { heading: Masked })[];
}

export interface SizeAt {
  /** Milliseconds since 1970. */
  time: number;
  used: number;
  /** Of all core memory, whatever the unit of `used`. */
  characters: number;
  /** As it was then. */
  cap?: number | undefined;
}

/** Core memory over time. It has a `path` if it is a single file. */
export interface Growth extends Pick<CapUse, "path" | "unit"> {
  /** Oldest first. The last one is at the end of the history. */
  points: SizeAt[];
  /** The days on which it grew most. */
  spurt?: { from: number; to: number; by: number } | undefined;
  /** Those on which it shrank most. */
  fall?: Growth["spurt"];
}

export interface Report extends Health {
  /** When it was made, in milliseconds since 1970. */
  time: number;
  /** The start of the period under review, as it was given. */
  since: Masked | undefined;
  /** Whether there are earlier changes than those listed. */
  moreChanges: boolean;
  /** How many changes the history has. It is read no further than 2,000. */
  totalChanges: number;
  /** When the history that was read begins. */
  historyStart: number | undefined;
  /** Core memory, and then the notes that changed last. Of a very large memory, not all. */
  beliefs: NoteFacts[];
  /** Whole lines for this memory: to repair it, to find a fact, and to report on all its history. */
  commands: Record<"fix" | "find" | "report", Masked>;
  /** The subjects of the commits among `changes`, by id. */
  subjects: Record<string, Masked>;
  /** What must hold, for each rule that has findings. `isAboutReach` if its findings are the unreachable notes. */
  rules: Record<string, { summary: Masked; isAboutReach: boolean }>;
  /** Core memory as the model gets it. */
  prompt: LoadedFile[];
  tree: ShownNote[];
  growth?: Growth | undefined;
}

/** A line of the machine's list. */
export interface ListedMemory {
  dir: Masked;
  name: Masked;
  /** The harness's name, such as Claude Code. Absent for a memory that only its journal tells of. */
  harness: Masked | undefined;
  /** Exactly one of these two is set. */
  health: Health | undefined;
  failure: Masked | undefined;
}
