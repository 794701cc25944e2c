import type { Masked } from "../engine/mask.js";
import type { AccidentSign } from "../facts/accident.js";
import { oneLine } from "../facts/parts.js";
import { groupBy, unique } from "../util/collections.js";
import { clockOf, dayOf } from "../util/moment.js";
import { clip, count, digits, printable, shown } from "../util/text.js";
import type { Paint } from "./paint.js";
import { inert } from "./text.js";

export interface LogFact {
  status: "added" | "edited" | "moved" | "removed";
  /** As it is written. A line that holds a secret is withheld. */
  text: Masked;
  /** The wording that it replaced. */
  was?: Masked | undefined;
  /** In the note after the change or, if it was removed, before. */
  line: number;
  /** The note that it moved from. */
  from?: Masked | undefined;
  /** With `grep`, whether its note has it today. */
  stands?: boolean | undefined;
}

export interface LogFile {
  path: Masked;
  status: "added" | "changed" | "moved" | "removed";
  from?: Masked | undefined;
  wordsAdded: number;
  /** Words that moved to another note do not count. */
  wordsLost: number;
  /** How many facts it gained, reworded and lost, whether `facts` lists them or not. */
  factCounts: Record<"added" | "edited" | "removed", number>;
  inPrompt: boolean;
  facts: LogFact[];
  /** Set if it lost facts: as a core file, a daily note, one of many deleted, any other note, or one that is always written anew. */
  loss?: "core" | "log" | "mass" | "note" | "habit" | undefined;
  /** Set if that looks like an accident, and nobody has confirmed it. */
  accident?: AccidentSign | "mass" | undefined;
  /** For a loss, whether any of its facts are still missing. For an accident, most. */
  stillLost?: boolean | undefined;
  /** The harness's background writer that made the change. */
  writer?: Masked | undefined;
  /** For a loss, the same whether a commit or the journal holds the change. */
  fingerprint?: Masked | undefined;
  /** Set with `loss` if none of its facts is left. */
  lostAll?: true | undefined;
  /** The lines of a unified diff. */
  patch?: Masked[] | undefined;
}

export interface LogEntry {
  /** The memory, in a list of several. */
  dir?: Masked;
  id: Masked;
  /** In ISO 8601. */
  time: Masked;
  source: "commit" | "journal";
  by: Masked;
  files: LogFile[];
  /** For a change with a loss, the line that undoes it, and whether that text is still missing. */
  restore?: Masked | undefined;
  stillLost?: boolean | undefined;
}

export interface Log {
  version: 1;
  entries: LogEntry[];
  /** With `grep`, the facts that are older than the history. */
  older?: { dir?: Masked; path: Masked; line: number; text: Masked }[] | undefined;
  /** Why a part of the list is missing, or may be. */
  note?: Masked | undefined;
}

interface LogStyle {
  paint: Paint;
  /** Leave no fact out, as when they were asked for by a word, a path or their loss. */
  isFull?: boolean | undefined;
  /** Give the line that undoes each loss, and not only an accident. */
  offersAll?: boolean | undefined;
  grep?: string | undefined;
}

/** A week gets about two screens. For that, each note and each day is cut down by steps. */
const LINES_A_WEEK = 100;
const CUTS = [
  { facts: 1, notes: 4 },
  { facts: 2, notes: 8 },
  { facts: 4, notes: 15 },
  { facts: 8, notes: 30 },
  { facts: Number.POSITIVE_INFINITY, notes: Number.POSITIVE_INFINITY },
];
type Cut = (typeof CUTS)[number];
const WIDTH = 100;

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export const diffLine = (line: string, { good, error }: Paint): string =>
  line.startsWith("+") ? good(line) : line.startsWith("-") ? error(line) : line;

/** One line of a fact, which starts late enough to show the character at `focus`. */
function excerpt(text: string, focus: number): string {
  const start = focus < WIDTH * 0.7 || text.length <= WIDTH ? 0 : focus - WIDTH * 0.3;
  return printable(clip(start > 0 ? `…${text.slice(start).toWellFormed()}` : text, WIDTH));
}

function factLines({ status, text, was, from, stands }: LogFact, { paint, grep }: LogStyle, when?: string): string[] {
  const [now, before] = [oneLine(text), was && oneLine(was)];
  const difference = before ? now.split("").findIndex((unit, index) => unit !== before[index]) : 0;
  const focus = grep && !was ? now.toLowerCase().indexOf(grep.toLowerCase()) : difference < 0 ? now.length : difference;
  const label = { added: paint.good, removed: paint.error, edited: paint.warn, moved: paint.faint }[status];
  const fate = status === "removed" ? stands && "is back" : stands ? "still stands" : "no longer stands";
  const remarks = [from && `from ${printable(shown(from))}`, stands !== undefined && fate, when]
    .filter(Boolean)
    .join(", ");
  return [
    `    ${label(status.padEnd(7))} ${excerpt(now, focus)}${remarks && paint.faint(` (${remarks})`)}`,
    ...(before ? [paint.faint(`        was ${excerpt(before, focus)}`)] : []),
  ];
}

interface Edit {
  entry: LogEntry;
  file: LogFile;
}

/** A conversation's id is for whoever asks where a fact is from. */
function authorOf({ entry: { by }, file: { writer } }: Edit, inFull: boolean): string {
  const name = printable(inFull ? by : by.replace(/ \(conversation .*/, ""));
  return !writer || name.toLowerCase().includes(writer) ? name : `the harness's ${writer}`;
}

const isOpenAccident = ({ file }: Edit): boolean => !!file.accident && !!file.stillLost;

/** A note's changes of one day, newest first. */
function noteLines(edits: readonly Edit[], most: number, style: LogStyle): string[] {
  const { paint, grep } = style;
  const { entry, file } = edits[0] as Edit;
  const event = { added: "new", changed: "", moved: `was ${shown(file.from ?? "")}`, removed: "deleted" }[file.status];
  const authors = unique(edits.map((edit) => authorOf(edit, !!grep))).join(" and ");
  const ids = unique(edits.map((edit) => edit.entry.id));
  const source = `${clockOf(entry.time)} by ${authors}, ${ids[0]}${ids.length > 1 ? ` (the last of ${ids.length} changes)` : ""}`;
  const remarks = [printable(event), edits.some(isOpenAccident) && paint.error("looks like an accident")].filter(
    Boolean,
  );
  // The facts that a renamed note took along are no news.
  const facts = edits.flatMap(({ entry: { time }, file: own }, index) => {
    const when = index > 0 ? `earlier, at ${clockOf(time)}` : undefined;
    return own.facts.filter(({ from }) => grep || !from || from !== own.from).map((fact) => ({ fact, when }));
  });
  if (facts.length > most) facts.sort((a, b) => rankOf(a.fact) - rankOf(b.fact));
  const left = groupBy(facts.slice(most), ({ fact }) => fact.status);
  const rest = Array.from(left, ([status, own]) => `${digits(own.length)} more ${status}`).join(", ");
  return [
    `  ${[paint.strong(printable(shown(file.path))), ...remarks].join(", ")}  ${paint.faint(source)}`,
    ...(file.patch ? [] : facts.slice(0, most).flatMap(({ fact, when }) => factLines(fact, style, when))),
    ...(rest && !file.patch ? [paint.faint(`    and ${rest}`)] : []),
  ]
    .map(inert)
    .concat((file.patch ?? []).map((line) => `    ${diffLine(inert(line), paint)}`));
}

/** What was removed is shown first, and frontmatter last. */
const rankOf = ({ status, text }: LogFact): number =>
  Number(status !== "removed") + (/^\s*(?:name|description|type):/.test(text) ? 2 : 0);

function dayLines(entries: readonly LogEntry[], cut: Cut, style: LogStyle): string[] {
  const { paint, grep, offersAll } = style;
  const edits = entries.flatMap((entry) => entry.files.map((file): Edit => ({ entry, file })));
  const isOneByOne = grep || offersAll || edits.some(({ file }) => file.patch);
  const notes = [...groupBy(edits, (edit) => (isOneByOne ? edit : edit.file.path)).values()];
  const weight = (own: Edit[]): number =>
    own.some(isOpenAccident) ? 2 : Number(own.some(({ file }) => file.inPrompt));
  const listed = notes.length > cut.notes ? notes.toSorted((a, b) => weight(b) - weight(a)).slice(0, cut.notes) : notes;
  const offered = edits.filter((edit) => (offersAll ? edit.file.stillLost : isOpenAccident(edit)));
  const lastOffered = new Map(offered.map((edit) => [edit.entry, edit]));
  const offer = (entry: LogEntry): string => inert(`  to get the text back: ${printable(entry.restore ?? "")}`);
  const { time } = entries[0] as LogEntry;
  return [
    paint.strong(`${dayOf(time)} ${WEEKDAYS[new Date(time).getDay()]}`),
    ...listed.flatMap((own) => [
      ...noteLines(own, cut.facts, style),
      ...own.flatMap((edit) => (isOneByOne && lastOffered.get(edit.entry) === edit ? offer(edit.entry) : [])),
      ...(offersAll && !own[0]?.file.stillLost ? [paint.faint("    the text is back, or stands elsewhere")] : []),
    ]),
    ...(notes.length > listed.length ? [paint.faint(`  and ${count(notes.length - listed.length, "more note")}`)] : []),
    ...(isOneByOne ? [] : [...lastOffered.keys()].map(offer)),
  ];
}

/** By memory, day and note. */
export function logLines({ entries, older = [] }: Log, style: LogStyle): string[] {
  const { paint, isFull } = style;
  const dayOfEntry = ({ time }: LogEntry): string => dayOf(time);
  const olderLines = (dir: Masked | undefined): string[] =>
    older
      .filter((fact) => fact.dir === dir)
      .flatMap(({ path, line, text }, index) => [
        ...(index === 0 ? [paint.strong("Older than the history, and still standing")] : []),
        inert(
          `  ${printable(shown(path))}:${line}  ${excerpt(oneLine(text), text.toLowerCase().indexOf(style.grep?.toLowerCase() ?? ""))}`,
        ),
      ]);
  const linesAt = (cut: Cut): string[] =>
    unique([...entries, ...older].map(({ dir }) => dir)).flatMap((dir) => {
      const days = groupBy(
        entries.filter((entry) => entry.dir === dir),
        dayOfEntry,
      );
      const blocks = [...Array.from(days.values(), (own) => dayLines(own, cut, style)), olderLines(dir)];
      const title = dir ? ["", paint.strong(inert(`Memory ${printable(dir)}`))] : [];
      return [
        ...title,
        ...blocks.flatMap((block, index) => (block.length === 0 || (dir && index === 0) ? block : ["", ...block])),
      ];
    });
  const room = LINES_A_WEEK * Math.ceil(unique(entries.map(dayOfEntry)).length / 7);
  // From the shortest up, so that no more facts are worded than nearly fit.
  const tooLong = isFull ? -1 : CUTS.findIndex((cut) => linesAt(cut).length > room + 1);
  const cut = CUTS.at(tooLong < 0 ? -1 : Math.max(0, tooLong - 1)) as Cut;
  const hint = cut === CUTS.at(-1) ? [] : ["", paint.faint("--path NOTE, --grep TEXT and --lost leave no fact out.")];
  return [...linesAt(cut).slice(1), ...hint];
}
