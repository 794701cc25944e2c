// What is known of a memory from earlier runs. It is a cache: it may be deleted at any time, and changes no verdict.

import { LAYOUTS } from "../layouts/index.js";
import { foldersOf, listingOf } from "../memory/listing.js";
import { type Memory, treeOf } from "../memory/memory.js";
import {
  ANY_FILE,
  LISTING,
  onAllResults,
  onContent,
  onName,
  onResult,
  STORED_QUERIES,
  type StoredQuery,
  useStore,
} from "../memory/query.js";
import { IN_REPOSITORY } from "../tree/capabilities.js";
import { stampOf, type Tree } from "../tree/tree.js";
import { once, oncePer, oncePerKey, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { ancestorsOf, looseName, nameOf } from "../util/paths.js";
import { elapsed } from "../util/system.js";
import { Column, type ColumnState, nameIn, type Siblings, tablesOf } from "./column.js";
import { type Table, Tables } from "./tables.js";

/** How a tree differs from the one that the index last saw. */
interface Delta {
  edited: string[];
  /** Added, removed, or of another mode. */
  relisted: string[];
}

const MODE_LENGTH = 2;

/** A file's mode and stamp, or "" if it is not there. With no stamp, it counts as changed each time. */
function rowOf(tree: Tree, path: string): string {
  const entry = tree.files.get(path);
  return entry ? entry.mode.slice(0, MODE_LENGTH) + (stampOf(tree, path) ?? "") : "";
}

/** Whether a file is as the index last saw it. */
export function isAsIndexed(tables: Tables, tree: Tree, path: string): boolean {
  const row = rowOf(tree, path);
  return row.length > MODE_LENGTH && row === tables.get("files").get(path);
}

/** The one place that tells what has changed since last time. It reads no file. */
function refreshed(tables: Tables, tree: Tree): Delta {
  const [files, unsure, meta] = [tables.get<string>("files"), tables.get<1>("unsure"), tables.get("meta")];
  const { watch } = tree;
  const isWatched = watch && watch.key === meta.get("watch");
  const isListed = (path: string): boolean => tree.files.has(path);
  const paths = isWatched
    ? unique([...unsure.keys(), ...watch.paths])
    : [...tree.files.keys(), ...files.keys().filter((path) => !isListed(path))];
  if (watch?.key !== meta.get("watch")) {
    meta.set("watch", watch?.key);
    unsure.clear();
  }
  const doubted = watch ? [...watch.paths, ...(isWatched ? [] : watch.unwatched())] : [];
  const delta: Delta = { edited: [], relisted: [] };
  for (const path of paths) {
    const [old = "", row] = [files.get(path), rowOf(tree, path)];
    if (watch && row.length === MODE_LENGTH) doubted.push(path);
    if (row === old && row.length !== MODE_LENGTH) continue;
    (row && old.startsWith(row.slice(0, MODE_LENGTH)) ? delta.edited : delta.relisted).push(path);
    files.set(path, row || undefined);
    if (!row) unsure.set(path, undefined);
  }
  for (const path of doubted) if (isListed(path) && !unsure.get(path)) unsure.set(path, 1);
  return delta;
}

/** All that a query may read without noting a dependency. */
function configKey(memory: Memory): string {
  const { layout, certainty, settings, limits, baseline } = memory.config;
  const sourceOf = (_: string, value: unknown): unknown =>
    value instanceof Function || value instanceof RegExp ? `${value}` : value;
  const kind = LAYOUTS.some((ours) => ours === layout) ? layout.name : JSON.stringify(layout, sourceOf);
  const tree = treeOf(memory);
  const shallow = IN_REPOSITORY.of(tree)?.shallowCommits() ?? "";
  return digest(JSON.stringify([tree.origin?.dir, shallow, kind, certainty, settings, limits, baseline]));
}

/** However slow the machine, so many results are worked out, which is enough for an ordinary turn. */
const MIN_STEPS = 200;

class OutOfTime extends Error {}

export class MemoryIndex implements Siblings {
  readonly #states: Table<ColumnState>;
  readonly #meta: Table<unknown>;
  readonly config: string;
  #deadline = Number.POSITIVE_INFINITY;
  #steps = 0;
  /** Whether some work has been left for the next run. */
  isBehind = false;

  /** Brings the tables in line with a memory. Only the marks of what is outdated are set, and nothing is worked out. */
  constructor(
    readonly tables: Tables,
    private readonly memory: Memory,
  ) {
    this.#states = tables.get("columns");
    this.#meta = tables.get("meta");
    const tree = treeOf(memory);
    this.config = configKey(memory);
    if (this.#meta.get("config") !== this.config) {
      for (const [name, table] of tables.all()) if (/:(?:values|on:.*|changed|outdated)$/.test(name)) table.clear();
      this.#states.clear();
      this.#meta.set("config", this.config);
    }
    const { edited, relisted } = refreshed(tables, tree);
    this.#touch([...edited, ...relisted]);
    if (relisted.length === 0 || this.#states.keys().length === 0) return;
    // A folder comes with its first file, and goes with its last.
    const changed = new Set(relisted);
    const kept = foldersOf(listingOf(tree).paths.filter((path) => !changed.has(path)));
    this.#relist([...relisted, ...[...foldersOf(relisted)].filter((folder) => !kept.has(folder))]);
  }

  #touch(paths: readonly string[]): void {
    if (paths.length === 0) return;
    this.#meta.set("changedAt", `${Date.now()} ${Math.random()}`);
    const lists =
      (this.#meta.get("followers") as string[] | undefined)?.map((name) => this.tables.get(`${name}:unseen`)) ?? [];
    this.#states.forEach(({ isPerFile }, name) => {
      if (isPerFile) lists.push(tablesOf(this.tables, name).outdated);
    });
    for (const path of paths) {
      for (const list of lists) list.set(path, 1);
      this.announce(onContent(path));
    }
    this.announce(ANY_FILE);
  }

  #relist(paths: readonly string[]): void {
    for (const path of paths) this.announce(onName(looseName(nameOf(path))));
    this.announce(LISTING);
  }

  /** Two dependencies with one hash only cause a needless recheck. A short one gives no text away. */
  readonly hashOf = oncePerKey((dependency) => digest(dependency).slice(0, 6));

  announce(dependency: string): void {
    const used = nameIn(dependency);
    this.#states.forEach(({ uses }, name) => {
      if (uses.includes(used)) this.tables.get(`${name}:changed`).set(`${used} ${this.hashOf(dependency)}`, 1);
    });
  }

  readonly columnOf = oncePer((query: StoredQuery) => new Column(query, this.memory, this));

  settle(name: string): boolean {
    const query = STORED_QUERIES.get(name);
    if (query) this.columnOf(query).settle();
    return query !== undefined;
  }

  checkTime(): void {
    if (++this.#steps > MIN_STEPS && elapsed() > this.#deadline) throw new OutOfTime();
  }

  /** Runs queries until a time of `elapsed`, and says whether they finished. What they have worked out is kept. */
  until(deadline: number, work: () => void): boolean {
    this.#deadline = deadline;
    this.#steps = 0;
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.isBehind = true;
      return false;
    } finally {
      this.#deadline = Number.POSITIVE_INFINITY;
    }
  }

  /** The paths that have changed since a follower, such as the journal, took them off. A new one starts with `first`. */
  unseenBy(name: string, first: () => Iterable<string>): Table<1> {
    const followers = (this.#meta.get("followers") as string[] | undefined) ?? [];
    const unseen = this.tables.get<1>(`${name}:unseen`);
    if (followers.includes(name)) return unseen;
    this.#meta.set("followers", [...followers, name]);
    for (const path of first()) unseen.set(path, 1);
    return unseen;
  }

  /** Changes whenever a file or the settings do. */
  get version(): string {
    return `${this.config} ${this.#meta.get("changedAt")}`;
  }

  /** A value of JSON that is worked out anew only if the version, or `key`, has changed. */
  remember<T>(name: string, key: unknown, work: () => T): T {
    const remembered = this.tables.get<[string, T]>(`${name}:remembered`);
    const version = digest(JSON.stringify([this.version, key]));
    const [last, value] = remembered.get("") ?? [];
    if (last === version) return value as T;
    const fresh = work();
    remembered.clear();
    remembered.set("", [version, fresh]);
    return fresh;
  }

  /** Takes out the rows that must not be stored, of the latest ones or of all, so that the next run works them out again. */
  withhold(showsSecret: (row: unknown) => boolean, inAll: boolean): void {
    const withheld = (table: Table<unknown>): string[] => {
      const keys = inAll ? table.keys() : table.isChanged ? [...table.recent.keys()] : [];
      return keys.filter((key) => showsSecret([key, table.get(key)]));
    };
    const paths = withheld(this.tables.get("files")).filter((path) => showsSecret(path));
    this.#touch(paths);
    if (paths.length > 0) {
      this.#relist([...paths, ...paths.flatMap(ancestorsOf)]);
      this.#meta.set("watch", undefined);
      this.tables.get("unsure").clear();
    }
    for (const name of this.#states.keys()) {
      const { values, outdated } = tablesOf(this.tables, name);
      for (const argument of withheld(values)) {
        outdated.set(argument, 1);
        values.set(argument, undefined);
        this.announce(onResult(name, argument));
        this.announce(onAllResults(name));
      }
    }
    for (const [name, table] of this.tables.all()) {
      // The journal's ids hold only what the journal does.
      const isByPath = /:(?:outdated|unseen|on:.*)$|^files$/.test(name);
      const keys = isByPath ? withheld(table).filter(showsSecret) : name.endsWith(":remembered") ? withheld(table) : [];
      for (const key of keys) table.set(key, undefined);
    }
  }
}

const indexes = new WeakMap<Memory, () => MemoryIndex>();

/** Gives a memory an index, which is opened when it is first needed. */
export function useIndex(memory: Memory, open: () => Tables): void {
  const index = once(() => new MemoryIndex(open(), memory));
  indexes.set(memory, index);
  useStore(memory, (query) => index().columnOf(query));
}

export const hasIndex = (memory: Memory): boolean => indexes.has(memory);

/** A memory that has none gets one that lasts for this run. */
export function indexOf(memory: Memory): MemoryIndex {
  if (!indexes.has(memory)) useIndex(memory, () => new Tables());
  return (indexes.get(memory) as () => MemoryIndex)();
}

/** Lets another state of a memory start from a copy of its index, which is never saved. */
export function inheritIndex(next: Memory, from: Memory): Memory {
  if (indexes.has(from)) useIndex(next, () => indexOf(from).tables.copy());
  return next;
}
