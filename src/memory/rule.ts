import { levelOf } from "../config/config.js";
import type { Layout, Level } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { oncePer } from "../util/collections.js";
import type { Replacement, Span } from "../util/text.js";
import type { Change } from "./change.js";
import type { Memory } from "./memory.js";

export type Severity = Exclude<Level, "off">;

/** One step of a repair. Offsets are into the file's decoded text. A new or converted file is UTF-8. */
export type Edit =
  | ({ kind: "replace"; path: string } & Replacement)
  | { kind: "create" | "convert"; path: string; text: string }
  | { kind: "move"; path: string; to: string };

type Edits = readonly Edit[] | undefined;

export interface Problem extends Partial<Span> {
  path: string;
  /** Stands alone: the cause, with its numbers. Quote memory text whole; the engine masks it, then shortens it. */
  message: string;
  /** The one next step, as exact text or an exact command. Never a way around the check. */
  hint: string;
  /** The guard's words, where `message` and `hint` speak of a write that has happened: the cause, and what to do. */
  beforeWrite?: string | undefined;
  /** What makes it the same problem after lines move. By default, the text of its span. */
  key?: string | undefined;
  /** Other paths that a commit must not touch while the problem stands. */
  involves?: readonly string[] | undefined;
  /** For a problem that stops every change, however old it is. */
  alwaysNew?: boolean | undefined;
  /** For a problem of the whole memory, which ignoring its path does not hide. */
  global?: boolean | undefined;
  /** For a milder case of the rule: never more than a warning. */
  mild?: boolean | undefined;
  /** Applied whole or not at all. Only what is certain and keeps every word. A function is called only if needed. */
  fix?: Edits | (() => Edits);
}

export interface Review {
  change: Change;
  /** Whether a change to the settings is refused, allowed by the person, or only to be pointed out. */
  settingsChange: "refuse" | "allow" | "warn";
}

export type Files = Record<string, string>;

/** What a rule is about, for the layers that treat some subjects in their own way. */
export type Topic =
  "secret" | "settings" | "protected" | "lost-text" | "broken-link" | "unindexed" | "core-pressure" | "file-size";

interface RuleBase {
  id: string;
  /** A layout and the settings can give it another. */
  level: Severity;
  /** By default, it applies to every layout. */
  appliesTo?(layout: Layout): boolean;
  topic?: Topic;
  /** Whether an old finding lets through a commit that touches its file. */
  onlyIfNew?: boolean;
  /** Whether one write alone can avoid its findings. The guard then refuses a write that adds a blocking one. */
  avoidable?: boolean;
  /** What must hold, in one sentence. */
  summary: string;
  why?: string;
  /** The next step for a person, where the hints speak to the agent about them. */
  personHint?: string;
  /** What `fix` does about it. */
  repair?: string;
  /** Whether its repairs wait for all others, because they rest on links that those may mend. */
  repairsLast?: boolean;
  /** The rule as a line of the agent's system prompt. By default, its summary. */
  instruction?(memory: Memory): string | undefined;
  /** They run as tests. An empty root index is implied, unless `before` has one. A text `-> path` is a symlink. */
  examples?: { layout?: string; before?: Files; bad: Files; good: Files };
  /** Judges a change. */
  review?(review: Review): Iterable<Problem>;
}

/** A rule that judges one file at a time, so that after an edit it need not see the others. */
export interface FileRule extends RuleBase {
  /** The file alone, or also what its links lead to. */
  reads: "file" | "links";
  /** By default, the notes. Of a path that is binary or no regular file, the document is empty. */
  covers?: "text files" | "every path";
  check(document: Document, memory: Memory): Iterable<Omit<Problem, "path">>;
}

interface MemoryRule extends RuleBase {
  reads?: "memory";
  check?(memory: Memory): Iterable<Problem>;
  /** Says no for a change that cannot make a problem, or touch an old one. The hook then skips the check. */
  isAffectedBy?(change: Change): boolean;
  /** Whether it takes too long for the hook and the guard. */
  slow?: boolean;
}

/** It is a pure function of a memory: it runs no git, reads no disk and prints nothing. */
export type Rule = FileRule | MemoryRule;

export interface ActiveRule {
  rule: Rule;
  level: Severity;
}

/** All that a memory was opened with. */
export const allRulesOf = ({ config }: Memory): readonly Rule[] => config.rules as readonly Rule[];

/** Those that apply to it, and are not off. */
export const rulesOf = oncePer((memory: Memory): readonly ActiveRule[] =>
  allRulesOf(memory).flatMap((rule) => {
    const level = levelOf(memory.config, rule);
    return level !== "off" && (rule.appliesTo?.(memory.layout) ?? true) ? [{ rule, level }] : [];
  }),
);

/** The engine keeps no more than this many problems of one rule in one file. */
export const MAX_PROBLEMS = 1000;

export const defineRule = (rule: Rule): Rule => rule;

export const isFileRule = (rule: Rule): rule is FileRule => rule.reads === "file" || rule.reads === "links";

const called = oncePer((fix: () => Edits) => fix());

/** Problems that share a repair get the very same list. */
export const editsOf = ({ fix }: Problem): Edits => (typeof fix === "function" ? called(fix) : fix);

export const replace = (path: string, replacement: Replacement): Edit => ({ kind: "replace", path, ...replacement });

export const create = (path: string, text: string): Edit => ({ kind: "create", path, text });

/** A valid v2 note, for examples. */
export const note = (name: string, description: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
