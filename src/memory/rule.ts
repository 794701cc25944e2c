import type { Level } from "../config/settings.js";
import type { Scope } from "../engine/scope.js";
import type { LayoutName } from "../layouts/index.js";
import type { Replacement, Span } from "../util/text.js";
import type { Change } from "./change.js";
import type { Memory } from "./memory.js";

export type Severity = Exclude<Level, "off">;

/** One step of a repair. Offsets are into the file's decoded text. */
export type Edit =
  | ({ kind: "replace"; path: string } & Replacement)
  | { kind: "create" | "convert"; path: string; bytes: Buffer }
  | { kind: "move"; path: string; to: string };

export interface Problem extends Partial<Span> {
  path: string;
  /** Stands alone: the cause, with its numbers. Quote memory text whole; the engine masks it, then shortens it. */
  message: string;
  /** The one next step, as exact text or an exact command. Never a way around the check. */
  hint: string;
  /** What makes it the same problem after lines move. By default, the text of its span. */
  key?: string;
  /** Other paths that a commit must not touch while the problem stands. */
  involves?: readonly string[];
  /** For a problem that every change answers for, however old it is. */
  standing?: boolean;
  /** For a milder case of the rule: never more than a warning. */
  mild?: boolean;
  /** Applied whole or not at all. Only what is certain and keeps every word. */
  fix?: readonly Edit[] | undefined;
}

export interface Context {
  memory: Memory;
  scope: Scope;
  /** What led to this memory, for repairs that follow a rename or restore a value. */
  past(): Change | undefined;
}

export interface Review {
  change: Change;
  /** Whether a change to the settings is refused, allowed by the person, or only to be pointed out. */
  settingsChange: "refuse" | "allow" | "warn";
}

export type Files = Record<string, string>;

export interface Rule {
  id: string;
  level: Severity;
  /** Where a harness does not enforce the rule, its level follows the harm. */
  levels?: Partial<Record<LayoutName, Severity>>;
  layouts: readonly LayoutName[];
  /** Whether an old finding lets through a commit that touches its file. */
  onlyIfNew?: boolean;
  /** What must hold, in one sentence. */
  summary: string;
  why: string;
  /** What `fix` does about it. */
  repair?: string;
  /** Whether its repairs wait for all others, because they rest on links that those may mend. */
  repairsLast?: boolean;
  /** The rule as a line of the agent's system prompt. */
  instruction(memory: Memory): string | undefined;
  /** They run as tests. An empty root index is implied, unless `before` has one. A text `-> path` is a symlink. */
  examples: { before?: Files; bad: Files; good: Files };
  /** Judges a state. It runs no git, reads no disk and prints nothing. */
  check?(context: Context): Iterable<Problem>;
  /** Judges a change. */
  review?(review: Review): Iterable<Problem>;
}

/** A rule may stop at this many problems in one file, since the engine keeps no more. */
export const MAX_PROBLEMS = 1000;

export const defineRule = (rule: Rule): Rule => rule;

export const replace = (path: string, replacement: Replacement): Edit => ({ kind: "replace", path, ...replacement });

export const create = (path: string, text: string): Edit => ({ kind: "create", path, bytes: Buffer.from(text) });

/** A valid v2 note, for examples. */
export const note = (name: string, description: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
