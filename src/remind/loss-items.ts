// What the agent is told of facts that went: a receipt, or the lines of an accident. The guard says it in the same words.
import { joinMasked, type Masked, mask, masked, named, namedList, quote } from "../engine/mask.js";
import { type Fact, oneLine } from "../facts/parts.js";
import type { Loss } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { clip, printable } from "../util/text.js";
import { amount, type Item, maskedPaths } from "./item.js";
import { withoutAngles } from "./text.js";

/** The characters that a receipt, and an accident, may spend on quoting facts. */
const RECEIPT_ROOM = 260;
export const ACCIDENT_ROOM = 1100;

const MAX_NOTES = 5;

type Dropped = Pick<Loss, "path" | "removed" | "facts">;

/** As many as fit, and at least one. */
function quoted(facts: readonly Fact[], sources: readonly Memory[], room: number): Masked {
  const quotes: Masked[] = [];
  const most = Math.max(80, Math.floor(room / facts.length));
  let left = room;
  for (const { text } of facts.toSorted((a, b) => Number(!!a.field) - Number(!!b.field))) {
    const line = clip(printable(oneLine(quote(text, sources))), most).replaceAll('"', "'") as Masked;
    left -= line.length + 4;
    if (left < 0 && quotes.length > 0) break;
    quotes.push(masked`"${withoutAngles(line)}"`);
  }
  const rest = facts.length - quotes.length;
  return masked`${joinMasked(quotes, "; ")}${rest > 0 && masked` and ${rest} more`}`;
}

/** One line for each of the first notes. `sources` are the memory before and after. */
export function lossLines(losses: readonly Dropped[], sources: readonly Memory[], room: number): Masked[] {
  const shown = losses.slice(0, MAX_NOTES);
  const lines = shown.map(({ path, removed, facts }) => {
    const what = masked`${named(path, sources)}${removed ? masked`, deleted with` : masked` loses`} ${amount(facts.length, "fact")}`;
    return masked`${what}: ${quoted(facts, sources, room / shown.length - what.length)}`;
  });
  const rest = losses.length - shown.length;
  return rest > 0 ? [...lines, masked`and ${amount(rest, "more note")}`] : lines;
}

/** Nothing for a note that was deleted, which names it, or that is written anew all the time. */
export function receiptFor(losses: readonly Loss[], sources: readonly Memory[], subject: Masked): Masked | undefined {
  const dropped = losses
    .filter(({ removed, unexcused, isRoutine }) => !removed && unexcused.length > 0 && !isRoutine())
    .map(({ path, removed, unexplained }) => ({ path, removed, facts: unexplained() }))
    .filter(({ facts }) => facts.length > 0);
  if (dropped.length === 0) return undefined;
  const lines = lossLines(dropped.slice(0, 2), sources, RECEIPT_ROOM);
  const others =
    dropped.length > 2 &&
    masked`So ${dropped.length === 3 ? masked`does` : masked`do`} ${amount(dropped.length - 2, "more note")}`;
  return masked`${subject}, ${joinMasked(
    [...lines, others].map((line) => line && masked`${line}.`),
    " ",
  )} If that is meant, there is nothing to do.`;
}

export const receiptItem = (receipt: Masked, paths: Masked[]): Item => ({
  kind: "receipt",
  paths,
  keys: [],
  heading: receipt,
  details: [],
});

const lossLog = (memory: Memory): Masked => mask(memory.command("log", "--lost"), memory);

export interface Accident {
  losses: readonly Loss[];
  sources: [before: Memory, after: Memory];
  /** The line that undoes it. */
  line: string;
  isInTurn: boolean;
  /** Whether more notes may have lost text than were compared. */
  isPartial: boolean;
}

export function accidentItem({ losses, sources, line, isInTurn, isPartial }: Accident): Item {
  const [, memory] = sources;
  const paths = losses.map(({ path }) => path);
  const sentence = isInTurn
    ? masked`If that was meant, there is nothing to do. If not, put the facts back with your file tools, or run the line below, which keeps what is new.`
    : masked`It happened between turns, so the person may have meant it: ask them. If they did not, put the facts back with your file tools, or run the line below, which keeps what is new.`;
  const dropped = losses.map(({ path, removed, unexcused }) => ({ path, removed, facts: unexcused }));
  return {
    kind: "lost-text",
    paths: maskedPaths(paths, memory),
    keys: [],
    heading: masked`MEMORY TEXT LOST, from ${amount(paths.length, "note")}${isPartial && masked` or more`}.`,
    details: lossLines(dropped, sources, ACCIDENT_ROOM),
    action: { sentence, line: mask(line, memory) },
    cannotWait: true,
    notice: masked`${namedList(paths, memory)} lost text, and it looks like an accident. To see what: ${lossLog(memory)}`,
  };
}

export const prunedNotice = (memory: Memory, writer: string, paths: readonly string[]): Masked =>
  masked`the harness's ${mask(writer, [])} deleted ${amount(paths.length, "note")}: ${namedList(paths, memory)}. To see what they held: ${lossLog(memory)}`;

export const unreadNotice = (memory: Memory, notes: number): Masked =>
  masked`so much changed at once that the reminder did not check ${amount(notes, "note")} for lost text. To check them: ${mask(memory.command("status"), memory)}`;
