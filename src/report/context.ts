import { type Masked, named } from "../engine/mask.js";
import type { LayoutName } from "../layouts/index.js";
import { sum } from "../util/collections.js";
import { clip, count, digits, printable } from "../util/text.js";
import type { Paint } from "./paint.js";
import { atMost, indented, inert, layoutText } from "./text.js";

/** `hidden` lies below a folder without an index, and `cut` is listed only in text that is never loaded. */
export type Reach = "core" | "indexed" | "unindexed" | "hidden" | "cut" | "unchecked";

export interface LoadedFile {
  path: Masked;
  /** Of the whole file. */
  characters: number;
  /** Of what is loaded. */
  tokens: number;
  text: Masked;
  /** Names the part that the harness cuts off. */
  neverLoaded: Masked | undefined;
}

export interface OtherFile {
  path: Masked;
  characters: number;
  reach: Reach;
}

/** A file such as CLAUDE.md, which is in every prompt beside the memory. */
export interface InstructionLine {
  path: Masked;
  characters: number;
  /** The harnesses that load it. */
  harnesses: Masked[];
  /** Set for one that gets no guard and no journal, such as an import. */
  unprotected: boolean;
  neverLoaded: Masked | undefined;
}

export interface Context {
  layout: LayoutName;
  assumed: boolean;
  takesEffect: "commit" | "write" | "unknown";
  source: "commit" | "disk";
  /** Absent before the first commit. */
  commit: Masked | undefined;
  /** In the order in which the model gets them. Absent if the layout does not say. */
  loaded: LoadedFile[] | undefined;
  /** The folders that the model is told of. */
  folders: Masked[];
  onDemand: OtherFile[];
  uncommitted: Masked[];
  instructions: InstructionLine[];
}

const MAX_LISTED = 200;
const MAX_QUOTED = 100_000;

export const quotedLines = (text: string): string[] => clip(text.trimEnd(), MAX_QUOTED).split(/\r\n?|\n/);

const REACH: Record<Reach, string> = {
  core: "",
  cut: "  (its index entry is never loaded)",
  indexed: "",
  unchecked: "",
  unindexed: "  (no index leads here)",
  hidden: "  (hidden: a folder above it has no index)",
};

const EFFECT = {
  commit: " (the model does not see these changes)",
  write: " (they are in effect already)",
  unknown: "",
};

const list = <T>(title: string, items: readonly T[], line: (item: T) => string): string[] => [
  "",
  title,
  ...atMost(items.map(line), MAX_LISTED).map(indented),
];

const sizeText = (characters: number, tokens: number): string =>
  `${count(characters, "character")}, about ${count(tokens, "token")}`;

function block({ path, characters, tokens, text, neverLoaded }: LoadedFile, paint: Paint): string[] {
  return [
    "",
    `${paint.strong(named(path, []))}  ${sizeText(characters, tokens)}${neverLoaded ? " of them loaded" : ""}`,
    // Memory text stands behind a bar, so that it cannot pass for our own lines.
    ...quotedLines(text).map((line) => `  | ${printable(line)}`.trimEnd()),
    ...(neverLoaded ? [paint.error(`  Never loaded: ${printable(neverLoaded)}.`)] : []),
  ];
}

function heading(context: Context): string {
  const { loaded, source, commit } = context;
  if (!loaded) return `The layout ${context.layout} does not say what is in the prompt.`;
  const from =
    source === "disk" ? "the files on disk" : commit ? `HEAD ${commit.slice(0, 7)}` : "HEAD, which has no commit yet";
  const size = sizeText(sum(loaded.map(({ characters }) => characters)), sum(loaded.map(({ tokens }) => tokens)));
  return `In every prompt (${layoutText(context)}, from ${from}): ${count(loaded.length, "file")}, ${size}`;
}

export const instructionLines = (files: readonly InstructionLine[], paint: Paint): string[] =>
  files.length === 0
    ? []
    : list("Instruction files, which are in every prompt, with their characters:", files, (file) => {
        const cut = file.neverLoaded ? paint.error(`  Never loaded: ${printable(file.neverLoaded)}.`) : "";
        return `${digits(file.characters).padStart(7)}  ${named(file.path, [])}  (${file.harnesses.join(", ")})${file.unprotected ? "  Not protected." : ""}${cut}`;
      }).map(inert);

export function contextLines(context: Context, paint: Paint): string[] {
  const { loaded, folders, onDemand, uncommitted, takesEffect } = context;
  const name = (path: Masked): string => named(path, []);
  const others = `${loaded ? "Only reachable on demand" : "Notes"}: ${count(onDemand.length, "file")}`;
  return [
    paint.strong(heading(context)),
    ...(loaded ?? []).flatMap((file) => block(file, paint)),
    ...instructionLines(context.instructions, paint),
    ...(folders.length > 0 ? list("Folders that it is told of:", folders, name) : []),
    ...list(
      onDemand.length > 0 ? `${others}, with their characters` : others,
      onDemand,
      ({ path, characters, reach }) => `${digits(characters).padStart(7)}  ${name(path)}${REACH[reach]}`,
    ),
    ...(uncommitted.length > 0 ? list(paint.warn(`Uncommitted${EFFECT[takesEffect]}:`), uncommitted, name) : []),
  ].map(inert);
}
