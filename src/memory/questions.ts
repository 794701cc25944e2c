// A fact can reach its memory only through questions. Each one that it asks is noted, and a stored fact is used again
// only while every one of them has the same answer. That is why the cache cannot change a verdict.
import { digest } from "../util/digest.js";
import type { Memory } from "./memory.js";

export type Read<T> = (memory: Memory, argument: string) => T;

/** The questions that a fact has asked so far, each as its name, a space and its argument. */
export interface Notes {
  memory: Memory;
  asked: Set<string>;
}

let current: Notes | undefined;

export function noting<T>(notes: Notes | undefined, work: () => T): T {
  const outer = current;
  current = notes;
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** For work whose outcome a `dependency` stands for. */
export const unnoted = <T>(work: () => T): T => noting(undefined, work);

/** Where a memory's questions are noted now: nowhere, unless what is being worked out may be stored. */
export const askedOf = (memory: Memory): Set<string> | undefined =>
  current?.memory === memory ? current.asked : undefined;

const READERS = new Map<string, Read<unknown>>();

/** Declares something that facts rest on. Its value is JSON, or `undefined` to keep them from being stored. */
export function dependency(name: string, read: Read<unknown>): (memory: Memory, argument?: string) => void {
  READERS.set(name, read);
  return (memory, argument = "") => void askedOf(memory)?.add(`${name} ${argument}`);
}

/** The same, where the fact also needs the value. */
export function question<T>(name: string, read: Read<T>): (memory: Memory, argument?: string) => T {
  const note = dependency(name, read);
  return (memory, argument = "") => {
    if (!askedOf(memory)) return read(memory, argument);
    note(memory, argument);
    return unnoted(() => read(memory, argument));
  };
}

const MAX_ANSWER = 80;

/** Today's answer to a noted question, in a form to compare. `null` for one that cannot be stored. */
export function answerTo(memory: Memory, asked: string): string | null {
  const space = asked.indexOf(" ");
  const text = JSON.stringify(unnoted(() => READERS.get(asked.slice(0, space))?.(memory, asked.slice(space + 1))));
  return text && text.length > MAX_ANSWER ? digest(text) : (text ?? null);
}

// Questions about the tree itself are many, so they are not asked again. Comparing two trees tells which have changed.

export const ALL_FILES = "/all";
export const ALL_PATHS = "/paths";
export const contentOf = (path: string): string => `/content ${path}`;
export const pathsNamed = (looseName: string): string => `/named ${looseName}`;

export const isAboutTree = (asked: string): boolean => asked.startsWith("/");
