import { INDEX, isMarkdown } from "../util/paths.js";

export type LayoutName = "letta" | "letta-v1" | "letta-shared" | "claude" | "plain";

/** Frontmatter that the harness reads line by line, not as YAML. */
export interface FieldContract {
  required: readonly string[];
  optional: readonly string[];
  /** Whether a value may go on over indented lines, be given twice, or be `""`. */
  lenient: boolean;
}

export interface Layout {
  name: LayoutName;
  title: string;
  /** Whether the harness's format rules cover this file. */
  isMemoryFile(path: string): boolean;
  /** Whether this file is in every prompt. */
  isCore(path: string): boolean;
  fields?: FieldContract;
  /** Matches a skill that is a file where it should be a folder. */
  flatSkill?: RegExp;
  /** Whether this is Letta's: only commits take effect, and `.memfs.config.json` applies. */
  letta: boolean;
  /** How much of the index the harness loads. */
  indexCap?: { lines: number; characters: number };
}

export const CLAUDE_CAP = { lines: 200, characters: 25_000 };

/** The kinds of note in Claude Code's memory, which also start many file names. */
export const CLAUDE_TYPES = ["user", "feedback", "project", "reference"];

const outsideSkills = (path: string): boolean => isMarkdown(path) && !path.startsWith("skills/");
const V2_FIELDS: FieldContract = { required: ["name", "description"], optional: [], lenient: false };
const V2_FLAT_SKILL = /^skills\/[^/]+\.md$/;

export const LAYOUTS: Record<LayoutName, Layout> = {
  letta: {
    name: "letta",
    title: "Letta MemFS v2",
    isMemoryFile: outsideSkills,
    isCore: (path) => isMarkdown(path) && !path.includes("/"),
    fields: V2_FIELDS,
    flatSkill: V2_FLAT_SKILL,
    letta: true,
  },
  "letta-v1": {
    name: "letta-v1",
    title: "Letta MemFS v1",
    isMemoryFile: (path) => isMarkdown(path) && /^(memory\/)?(system|reference)\//.test(path),
    isCore: (path) => isMarkdown(path) && /^(memory\/)?system\//.test(path),
    fields: { required: ["description"], optional: ["read_only", "limit"], lenient: true },
    flatSkill: /^(memory\/)?skills\/[^/]+\.md$/,
    letta: true,
  },
  "letta-shared": {
    name: "letta-shared",
    title: "Letta shared memory",
    isMemoryFile: outsideSkills,
    isCore: () => false,
    fields: V2_FIELDS,
    flatSkill: V2_FLAT_SKILL,
    letta: true,
  },
  claude: {
    name: "claude",
    title: "Claude Code memory",
    isMemoryFile: isMarkdown,
    isCore: (path) => path === INDEX,
    letta: false,
    indexCap: CLAUDE_CAP,
  },
  plain: { name: "plain", title: "plain Markdown notes", isMemoryFile: isMarkdown, isCore: () => false, letta: false },
};

export const ALL_LAYOUTS = Object.keys(LAYOUTS) as LayoutName[];

export const LETTA_LAYOUTS = ALL_LAYOUTS.filter((name) => LAYOUTS[name].letta);

export const isLayoutName = (value: unknown): value is LayoutName => ALL_LAYOUTS.includes(value as LayoutName);

/** The folder of the skill that a file belongs to. */
export const skillFolderOf = (path: string): string | undefined => /^(?:memory\/)?skills\/[^/]+(?=\/)/.exec(path)?.[0];
