import type { Document } from "../markdown/document.js";
import type { Caps } from "../tree/capabilities.js";
import type { Span } from "../util/text.js";
import type { Signs } from "./signs.js";
import type { Templates } from "./templates.js";

/** Most severe first. */
export const LEVELS = ["block", "error", "warn", "off"] as const;

export type Level = (typeof LEVELS)[number];

/** Frontmatter that the harness reads line by line, not as YAML. */
export interface FieldContract {
  required: readonly string[];
  optional: readonly string[];
  /** Whether a value may go on over indented lines, be given twice, or be `""`. */
  lenient: boolean;
}

/** The limits of `.memfs.config.json`. */
export interface LimitValues {
  maxDepth?: number;
  maxFileCharacters?: number;
  maxCoreMemoryCharacters?: number;
  fileCharacterLimits?: { pattern: string; maxCharacters: number | null }[];
  readOnlyFiles?: string[];
}

/** What the model gets of one file. */
export interface Loaded {
  /** The size of the whole file, as the harness counts it. */
  characters: number;
  lines?: number;
  text: string;
  /** How much of the total it uses up, if not all of its characters. */
  used?: number;
  /** Given by a harness whose cap is in bytes. */
  bytes?: number;
  /** The part of the file that is cut out. */
  dropped?: Dropped | undefined;
}

export interface Dropped extends Span {
  /** The parts that the harness sends all the same, in a digest. */
  except?: readonly Span[] | undefined;
}

/** What is in every prompt. */
interface Prompt {
  has(path: string): boolean;
  /** Puts those files in the order in which the model gets them, and may leave some out. By default, by name. */
  order?(paths: string[], has: (path: string) => boolean): string[];
  caps?: Caps;
  /** How the harness cuts a file to its room. Without it, files are loaded whole. */
  load?(document: Document, room: { characters: number; lines: number }): Loaded;
  /** The files that say who the agent is, from which nothing is moved unasked. */
  identity?: readonly string[];
}

/** How a layout is recognised, strongest evidence first. */
export interface LayoutEvidence {
  /** Something says so outright, such as a policy file. */
  declared?(signs: Signs): boolean;
  /** The harness that it belongs to, and the paths at which that harness keeps a memory. */
  harness?: string;
  place?: RegExp;
  /** Where a harness has several layouts, whether the files can be this one. */
  fits?(signs: Signs): boolean;
  /** Its own signs, in the files. */
  recognised?(signs: Signs): boolean;
  /** A file of its harness that people also use in other layouts. */
  hinted?(signs: Signs): boolean;
  /** There is no evidence, but this is the likeliest. */
  assumed?(signs: Signs): boolean;
}

interface LinkHabits {
  /** Whether notes cite the files of a project that lies elsewhere. */
  citesProject?: boolean;
  /** Whether the harness asks for `[[name]]` links to notes that are not written yet. */
  linksAhead?: boolean;
  /** Whether `[[a/b]]` starts at the root. Otherwise any path that ends so will do. */
  wikiFromRoot?: boolean;
}

/** All that is known of one kind of memory. No code asks for a layout by its name. */
export interface Layout {
  name: string;
  title: string;
  evidence: LayoutEvidence;
  /** When an edit reaches the model. */
  takesEffect: "commit" | "write" | "unknown";
  /** Whether the harness writes the files in a format of its own. We then never repair, nor ask for a commit. */
  ownedByHarness?: boolean;
  /** The only files of the folder that belong to the memory. Nothing else there is read. A final `/` names a folder. */
  only?(dir: string): readonly string[];
  /** Whether a Markdown file is one of the agent's notes. By default, each outside vendored folders is. */
  isNote?(path: string): boolean;
  /** Whether a note is one of the harness's instruction files. Its text is protected, and no rule of format or links applies. */
  isInstructions?(path: string): boolean;
  /** A subfolder with all the files of one of these lists is something else, such as code, and holds no notes. */
  foreignFolders?: readonly (readonly string[])[];
  /** Whether the harness's format rules cover a file. By default, they cover the notes. */
  governs?(path: string): boolean;
  /** Whether symlinks are usual in it, so that one is reported only if it hides notes. */
  allowsSymlinks?: boolean;
  /** Whether a note is a log that is only added to. */
  isAppendOnly?(path: string): boolean;
  /** The harness's background writer that changes a file, unless the agent was seen to. */
  writerOf?(path: string): string | undefined;
  /** The harness's background writer that made a commit. */
  writerOfCommit?(commit: { author: string; subject: string }): string | undefined;
  /** The folders for text that leaves the root or the prompt, best first. By default, the root. */
  noteFolders?: readonly string[];
  /** Absent if it is not known. */
  prompt?: Prompt;
  /** Frontmatter that the harness demands, or YAML that it reads if it is there. */
  frontmatter?: FieldContract | "yaml";
  /** Whether notes are found through the root index, or through an index in every folder. */
  index?: "root" | "chain";
  /** Matches a skill that is a file where it should be a folder. Set where the harness loads `skills/`. */
  flatSkill?: RegExp;
  /** Set where `.memfs.config.json` applies: its defaults. */
  limits?(signs: Signs): LimitValues;
  links?: LinkHabits;
  /** What the harness puts in a new memory. */
  templates?: Templates;
  /** The levels that differ from the rules' own, since a level follows the harm. */
  levels?: Record<string, Level>;
  /** The layout that becomes this one by a migration, and whether that has happened. */
  upgrades?: { from: Layout; isDone(signs: Signs): boolean };
}

/** Only a name is needed. With no evidence it is never detected, and by default a write takes effect at once. */
export const defineLayout = <const Name extends string>(
  layout: Partial<Layout> & { name: Name },
): Layout & { name: Name } => ({ title: layout.name, evidence: {}, takesEffect: "write", ...layout });

export const isCore = ({ prompt }: Layout, path: string): boolean => prompt?.has(path) ?? false;

export const fieldContractOf = ({ frontmatter }: Layout): FieldContract | undefined =>
  frontmatter === "yaml" ? undefined : frontmatter;

/** Where no harness rejects a file, a format fault does no more harm than this. */
export const UNENFORCED: Record<string, Level> = {
  "root-index": "error",
  "core-size": "error",
  encoding: "error",
  frontmatter: "warn",
  "regular-file": "warn",
};
