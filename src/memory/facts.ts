import { oncePer } from "../util/collections.js";
import type { FactCache, Row } from "./fact-cache.js";
import type { Memory } from "./memory.js";
import { ALL_FILES, askedOf, noting, type Read } from "./questions.js";

export { dependency, question, unnoted } from "./questions.js";

const caches = new WeakMap<Memory, () => FactCache | undefined>();

/** Gives a memory a cache, which is opened when a stored fact is first asked for. */
export const useCache = (memory: Memory, open: () => FactCache | undefined): void => void caches.set(memory, open);

export const cacheOf = (memory: Memory): FactCache | undefined => caches.get(memory)?.();

/** How a fact is stored. Without `save` and `load`, its value is JSON already. */
export interface Storage<T> {
  name: string;
  /** Its questions are noted with the fact's own. */
  save?(value: T): unknown;
  load?(stored: never, memory: Memory, argument: string): T;
}

export interface Fact<T> {
  (memory: Memory, argument?: string): T;
  /** For many files. Those that the cache does not know are fetched together, if `isRead` passes them. */
  ofEach(memory: Memory, paths: readonly string[], isRead?: (path: string) => boolean): T[];
}

/** Makes a pure function of a memory run once for each argument and, given `storage`, only when the cache cannot say. */
export function fact<T>(compute: Read<T>, storage?: Storage<T>): Fact<T> {
  const resultsIn = oncePer((_memory: Memory) => new Map<string, { value: T; asked?: Set<string> | undefined }>());

  function work(memory: Memory, argument: string, cache: FactCache | undefined): T {
    const outer = askedOf(memory);
    let result = resultsIn(memory).get(argument);
    // One that was worked out with nothing noted would hide its questions from the fact that asks for it now.
    if (!result || (outer && !result.asked)) {
      const asked = cache?.owner === memory || outer ? new Set<string>() : undefined;
      const value = noting(asked && { memory, asked }, () => {
        const value = compute(memory, argument);
        if (storage && asked) cache?.offer(storage.name, argument, { value: storage.save?.(value) ?? value, asked });
        return value;
      });
      result = { value, asked };
      resultsIn(memory).set(argument, result);
    }
    if (outer) for (const each of result.asked ?? []) outer.add(each);
    return result.value;
  }

  function ofEach(memory: Memory, paths: readonly string[], isRead = (_path: string) => true): T[] {
    const cache = storage && paths.length > 0 ? cacheOf(memory) : undefined;
    const outer = askedOf(memory);
    const rows: (Row | undefined)[] = cache && storage ? paths.map(cache.readerFor(memory)(storage.name)) : [];
    if (paths.length > 1) memory.prefetch(paths.filter((path, index) => !rows[index] && isRead(path)));
    return paths.map((path, index) => {
      const row = rows[index];
      if (!row) return work(memory, path, cache);
      if (outer) for (const each of cache?.questionsOf(row, path, outer.has(ALL_FILES)) ?? []) outer.add(each);
      return storage?.load ? storage.load(row[0] as never, memory, path) : (row[0] as T);
    });
  }

  const ofOne = (memory: Memory, argument = ""): T =>
    storage ? (ofEach(memory, [argument])[0] as T) : work(memory, argument, undefined);
  return Object.assign(ofOne, { ofEach });
}
