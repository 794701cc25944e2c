// Memoised functions of a memory. A query reaches its memory only through calls that note a dependency, and a stored
// result is used only while none of those has changed. That is why the index cannot change a verdict.
import { oncePer } from "../util/collections.js";

/** As much of a memory as a query needs to run. */
export interface Queried {
  readonly paths: readonly string[];
  prefetch(paths: readonly string[]): void;
}

/** A stored query may be given its outdated result, to work on from. It must come to the same without. */
type Compute<M, T> = (memory: M, argument: string, outdated?: NoInfer<T>) => T;

/** How a result is stored, where it is not JSON already. */
export interface Codec<M, T> {
  save(value: T): unknown;
  load(stored: never, memory: M, argument: string): T;
}

export interface StoredQuery<M = Queried, T = unknown> {
  name: string;
  /** A "file" query gives a list for each file. An "input" reads from outside the tree, so every run asks it anew. */
  kind: "derived" | "file" | "input";
  compute: Compute<M, T>;
  codec?: Codec<M, T> | undefined;
  /** Whether a file query reads the file at this path. By default, it does. */
  reads?: ((memory: M, path: string) => boolean) | undefined;
}

/** The stored results of one query. */
export interface Results {
  /** Fetches the files of those that must be worked out together. */
  getEach(args: readonly string[]): unknown[];
  /** For a file query, each list that is not empty. */
  getAll(): Map<string, unknown>;
}

type Store = (query: StoredQuery) => Results;

// A dependency is a name, a space and an argument. These are the ones on the tree itself.
export const ANY_FILE = "/any ";
export const LISTING = "/listing ";
export const onContent = (path: string): string => `/content ${path}`;
export const onName = (looseName: string): string => `/name ${looseName}`;
export const onResult = (name: string, argument: string): string => `${name} ${argument}`;
export const onAllResults = (name: string): string => `${name}/all `;

let current: { memory: object; dependencies: Set<string> } | undefined;

/** Where a memory's dependencies are noted now: nowhere, unless what is being worked out will be stored. */
export const dependenciesOf = (memory: object): Set<string> | undefined =>
  current?.memory === memory ? current.dependencies : undefined;

export function tracked<T>(memory: object, dependencies: Set<string> | undefined, work: () => T): T {
  const outer = current;
  current = dependencies && { memory, dependencies };
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** For work whose outcome another dependency stands for. */
export const untracked = <T>(work: () => T): T => tracked({}, undefined, work);

const stores = new WeakMap<object, Store>();

export const useStore = (memory: object, store: Store): void => void stores.set(memory, store);

/** By name, for a stored result that depends on another query's. */
export const STORED_QUERIES = new Map<string, StoredQuery>();

/** Makes a pure function of a memory run once for each argument. */
export function query<M extends object, T>(compute: Compute<M, T>): (memory: M, argument?: string) => T {
  const resultsIn = oncePer((_memory: M) => new Map<string, { value: T; dependencies?: Set<string> | undefined }>());
  return (memory, argument = "") => {
    const outer = dependenciesOf(memory);
    let result = resultsIn(memory).get(argument);
    // One that ran untracked would hide its dependencies from the query that asks for it now.
    if (!result || (outer && !result.dependencies)) {
      const dependencies = outer && new Set<string>();
      const value = outer ? tracked(memory, dependencies, () => compute(memory, argument)) : compute(memory, argument);
      result = { value, dependencies };
      resultsIn(memory).set(argument, result);
    }
    if (outer) for (const each of result.dependencies ?? []) outer.add(each);
    return result.value;
  };
}

function define<M extends Queried, T>(definition: StoredQuery<M, T>) {
  const { name, compute, reads } = definition;
  const stored = definition as unknown as StoredQuery;
  const memoised = query(compute);
  STORED_QUERIES.set(name, stored);

  function each(memory: M, args: readonly string[]): T[] {
    const store = args.length > 0 ? stores.get(memory) : undefined;
    if (!store && args.length > 1) memory.prefetch(reads ? args.filter((path) => reads(memory, path)) : args);
    if (!store) return args.map((argument) => memoised(memory, argument));
    for (const argument of args) dependenciesOf(memory)?.add(onResult(name, argument));
    return store(stored).getEach(args) as T[];
  }
  return { stored, each, one: (memory: M, argument = ""): T => each(memory, [argument])[0] as T };
}

/** The same, kept in the index from run to run. */
export const storedQuery = <M extends Queried, T>(name: string, compute: Compute<M, T>, codec?: Codec<M, T>) =>
  define({ name, kind: "derived", compute, codec }).one;

/** What a query reads from outside the tree, such as git. Its value is JSON. */
export function input<M extends Queried, T>(name: string, read: Compute<M, T>): (memory: M, argument?: string) => T {
  const { one } = define({ name, kind: "input", compute: read });
  return (memory, argument = "") => (dependenciesOf(memory) ? one(memory, argument) : read(memory, argument));
}

export interface FileQuery<M, Item> {
  (memory: M, path: string): Item[];
  ofEach(memory: M, paths: readonly string[]): Item[][];
  /** The files whose list is not empty, in order. With an index, it costs no more than those and what has changed. */
  everywhere(memory: M): Map<string, Item[]>;
}

/** A stored query that gives a list for each file. */
export function fileQuery<M extends Queried, Item>(
  name: string,
  compute: Compute<M, Item[]>,
  options: Pick<StoredQuery<M, Item[]>, "codec" | "reads"> = {},
): FileQuery<M, Item> {
  const { stored, each, one } = define({ name, kind: "file", compute, ...options });
  const withoutStore = query((memory: M) => {
    const { paths } = memory;
    const lists = each(memory, paths);
    return new Map(paths.flatMap((path, index) => (lists[index]?.length ? [[path, lists[index]] as const] : [])));
  });
  function everywhere(memory: M): Map<string, Item[]> {
    const store = stores.get(memory);
    dependenciesOf(memory)?.add(onAllResults(name));
    return store ? (store(stored).getAll() as Map<string, Item[]>) : withoutStore(memory);
  }
  return Object.assign(one, { ofEach: each, everywhere });
}
