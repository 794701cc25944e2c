// What makes a cache safe. A fact is a pure function of a memory, which it can reach only through questions. Each
// question that it asks is noted, and a stored fact is used again only while every one of them has the same answer.
import { digest } from "../util/digest.js";
import type { FactCache, Result } from "./fact-cache.js";
import type { Memory } from "./memory.js";

type Read<T> = (memory: Memory, argument: string) => T;

/** What one memory has worked out so far. */
export interface Workings {
  /** By fact, then by argument. */
  results: Map<Read<unknown>, Map<string, Result>>;
  /** By the number that the cache gave the question. `null` for an answer that cannot be stored. */
  answers: (string | null)[];
  cache?: () => FactCache | undefined;
}

const QUESTIONS = new Map<string, Read<unknown>>();
const workings = new WeakMap<Memory, Workings>();

/** The fact that is being worked out, if its questions are to be noted. */
let current: { memory: Memory; cache: FactCache; asked: Set<number> } | undefined;

function during<T>(frame: typeof current, work: () => T): T {
  const outer = current;
  current = frame;
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** For work whose outcome a `dependency` stands for. */
export const unnoted = <T>(work: () => T): T => during(undefined, work);

export function workingsOf(memory: Memory): Workings {
  let own = workings.get(memory);
  if (!own) {
    own = { results: new Map(), answers: [] };
    workings.set(memory, own);
  }
  return own;
}

/** Whether what is being worked out now may be stored. */
export const isBeingStored = (memory: Memory): boolean => current?.memory === memory;

/** Declares a way to read a memory. Its answer is JSON, or `undefined` to keep whoever asked from being stored. */
export function question<T>(name: string, read: Read<T>): (memory: Memory, argument?: string) => T {
  QUESTIONS.set(name, read);
  return (memory, argument = "") => {
    if (current?.memory !== memory) return read(memory, argument);
    current.asked.add(current.cache.numberOf(`${name} ${argument}`));
    return unnoted(() => read(memory, argument));
  };
}

/** The same, for a question that is not worth answering unless a fact is stored. */
export function dependency(name: string, read: Read<unknown>): (memory: Memory, argument?: string) => void {
  QUESTIONS.set(name, read);
  return (memory, argument = "") => {
    if (current?.memory === memory) current.asked.add(current.cache.numberOf(`${name} ${argument}`));
  };
}

const MAX_ANSWER = 80;

/** Today's answer to one of the cache's questions. */
export function answerTo(
  memory: Memory,
  cache: FactCache,
  number: number,
  { answers } = workingsOf(memory),
): string | null {
  let answer = answers[number];
  if (answer === undefined) {
    const asked = cache.questions[number] as string;
    const space = asked.indexOf(" ");
    const value = unnoted(() => QUESTIONS.get(asked.slice(0, space))?.(memory, asked.slice(space + 1)));
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? null);
    answer = text && text.length > MAX_ANSWER ? digest(text) : text;
    answers[number] = answer;
  }
  return answer;
}

/** How a fact is stored. Without `load`, its value is JSON already. */
export interface Storage<T> {
  name: string;
  save?(value: T): unknown;
  load?(stored: never, memory: Memory, argument: string): T;
}

export interface Fact<T> {
  (memory: Memory, argument?: string): T;
  /** Whether asking costs no reading. */
  isKnown(memory: Memory, argument: string): boolean;
}

/** Makes `compute` run once for each memory and argument and, given `storage`, only when the cache cannot say. */
export function fact<T>(compute: Read<T>, storage?: Storage<T>): Fact<T> {
  function resultsIn({ results }: Workings): Map<string, Result> {
    return results.get(compute) ?? (results.set(compute, new Map()).get(compute) as Map<string, Result>);
  }

  function recall(memory: Memory, own: Workings, argument: string): Result | undefined {
    const known = resultsIn(own).get(argument);
    // One that was worked out with nothing noted would hide its questions from the fact that asks for it now.
    if (known) return known.asked || current?.memory !== memory ? known : undefined;
    const cache = storage && own.cache?.();
    const stored =
      cache && storage && cache.find(storage.name, argument, (number) => answerTo(memory, cache, number, own));
    if (!stored) return undefined;
    const value = storage.load ? storage.load(stored.value as never, memory, argument) : stored.value;
    return resultsIn(own).set(argument, { value, asked: stored.asked }).get(argument);
  }

  function work(memory: Memory, own: Workings, argument: string): Result {
    const cache = storage || current?.memory === memory ? own.cache?.() : undefined;
    const frame = cache && { memory, cache, asked: new Set<number>() };
    const value = during(frame, () => compute(memory, argument));
    const result = { value, asked: frame && [...frame.asked] };
    resultsIn(own).set(argument, result);
    if (storage && result.asked) {
      cache?.offer(memory, storage.name, argument, { value: storage.save?.(value) ?? value, asked: result.asked });
    }
    return result;
  }

  const get = (memory: Memory, argument = ""): T => {
    const own = workingsOf(memory);
    const { value, asked = [] } = recall(memory, own, argument) ?? work(memory, own, argument);
    if (current?.memory === memory) for (const number of asked) current.asked.add(number);
    return value as T;
  };
  return Object.assign(get, {
    isKnown: (memory: Memory, argument: string) => recall(memory, workingsOf(memory), argument) !== undefined,
  });
}
