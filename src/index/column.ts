// The stored results of one query, and what each depends on.

import { type Memory, treeOf } from "../memory/memory.js";
import {
  onAllResults,
  onContent,
  onResult,
  type Results,
  type StoredQuery,
  tracked,
  untracked,
} from "../memory/query.js";
import { compareText, groupBy, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import type { Table, Tables } from "./tables.js";

export interface ColumnState {
  /** The names of what its results depend on. It hears of no other change. */
  uses: string[];
  isPerFile: boolean;
  /** Set once every file has been asked for. A file with no row, and not outdated, then has an empty list. */
  isComplete: boolean;
}

/** What a column needs of the index around it. */
export interface Siblings {
  tables: Tables;
  /** Brings the results of the query of this name up to date. False if this program has no such query. */
  settle(name: string): boolean;
  announce(dependency: string): void;
  hashOf(dependency: string): string;
  /** Throws once the time is up. */
  checkTime(): void;
}

/** A result that depends on more of one query's results than this depends on any of them. */
const MAX_LISTED = 1000;
const ANY = "*";

export const nameIn = (dependency: string): string => dependency.slice(0, dependency.indexOf(" "));

export const tablesOf = (tables: Tables, name: string) => ({
  values: tables.get<unknown>(`${name}:values`),
  /** For one name of dependency, the hashes of each result's. A file's own content goes without saying. */
  dependencies: (used: string) => tables.get<string>(`${name}:on:${used}`),
  /** The dependencies that have changed since the column was last used, each as its name and its hash. */
  changed: tables.get<1>(`${name}:changed`),
  outdated: tables.get<1>(`${name}:outdated`),
});

export class Column implements Results {
  readonly #rows: ReturnType<typeof tablesOf>;
  readonly #states: Table<ColumnState>;
  readonly #inUse = new Map<string, unknown>();
  #all?: Map<string, unknown>;
  #isOpen = false;

  constructor(
    private readonly query: StoredQuery,
    private readonly memory: Memory,
    private readonly index: Siblings,
  ) {
    this.#rows = tablesOf(index.tables, query.name);
    this.#states = index.tables.get("columns");
  }

  get #state(): ColumnState {
    return this.#states.get(this.query.name) ?? { uses: [], isPerFile: this.query.kind === "file", isComplete: false };
  }

  /** Marks the results that depend on something that has changed. */
  #open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    const { dependencies, changed, outdated } = this.#rows;
    let unknown: string[];
    try {
      unknown = this.#state.uses.filter(
        (name) => !name.startsWith("/") && !this.index.settle(name.replace(/\/all$/, "")),
      );
    } catch (error) {
      // As when the time is up. Its results cannot be trusted until this is done.
      this.#isOpen = false;
      throw error;
    }
    for (const name of unknown) for (const argument of dependencies(name).keys()) outdated.set(argument, 1);
    for (const [name, keys] of groupBy(changed.keys(), nameIn)) {
      const hashes = keys.map((key) => key.slice(name.length + 1));
      for (const argument of dependencies(name).keysWith([...hashes, ANY])) outdated.set(argument, 1);
    }
    changed.clear();
  }

  #isKnown(argument: string): boolean {
    const { values, outdated } = this.#rows;
    if (this.query.kind === "input" || outdated.get(argument)) return false;
    return this.#state.isComplete || values.get(argument) !== undefined;
  }

  #store(argument: string, stored: unknown, found: Set<string>): void {
    const { values, dependencies, outdated } = this.#rows;
    const [{ name, kind }, state] = [this.query, this.#state];
    const isImplied = state.isComplete && (stored as unknown[]).length === 0;
    const [old, value] = [values.get(argument), isImplied ? undefined : (stored ?? null)];
    if (JSON.stringify(old) !== JSON.stringify(value)) {
      values.set(argument, value);
      if (old !== undefined || state.isComplete) this.index.announce(onResult(name, argument));
      if (state.isComplete) this.index.announce(onAllResults(name));
    }
    if (kind === "file") found.delete(onContent(argument));
    // What it once depended on may stay listed, which at worst causes a needless recheck.
    const byName = groupBy(found, nameIn);
    for (const [used, each] of byName) {
      const isOnAll = each.length > MAX_LISTED && !used.startsWith("/");
      dependencies(used).set(argument, isOnAll ? ANY : each.map(this.index.hashOf).join(" "));
    }
    const uses = unique([...state.uses, ...byName.keys()]);
    if (uses.length > state.uses.length || !this.#states.get(name)) this.#states.set(name, { ...state, uses });
    outdated.set(argument, undefined);
  }

  #compute(argument: string): void {
    const { query, memory } = this;
    const found = new Set<string>();
    this.index.checkTime();
    // An input is never loaded, so a digest serves to tell whether it has changed.
    if (query.kind === "input") {
      const value = untracked(() => query.compute(memory, argument));
      this.#inUse.set(argument, value);
      this.#store(argument, digest(JSON.stringify(value ?? null)), found);
      return;
    }
    const isGone = query.kind === "file" && !treeOf(memory).files.has(argument);
    const [value, stored] = tracked(memory, found, () => {
      const value = isGone
        ? []
        : query.compute(memory, argument, query.codec ? undefined : this.#rows.values.get(argument));
      return [value, query.codec ? query.codec.save(value) : value];
    });
    this.#inUse.set(argument, value);
    this.#store(argument, stored, found);
  }

  #computeEach(args: readonly string[]): void {
    const { query, memory } = this;
    if (query.kind === "file" && args.length > 1)
      untracked(() => memory.prefetch(args.filter((path) => query.reads?.(memory, path) ?? true)));
    for (const argument of args) if (!this.#inUse.has(argument)) this.#compute(argument);
  }

  /** Works out what is outdated, so that each result which turns out to differ is announced. */
  settle(): void {
    this.#open();
    const { values, outdated } = this.#rows;
    const due = this.query.kind === "input" ? values.keys() : outdated.keys();
    const wanted = due.filter((argument) => this.#state.isComplete || values.get(argument) !== undefined);
    this.#computeEach(wanted);
    outdated.clear();
  }

  #get(argument: string): unknown {
    if (this.#inUse.has(argument)) return this.#inUse.get(argument);
    const { query, memory } = this;
    const row = this.#rows.values.get(argument);
    const stored = query.kind === "file" ? (row ?? []) : row;
    const value = query.codec ? query.codec.load(stored as never, memory, argument) : stored;
    this.#inUse.set(argument, value);
    return value;
  }

  getEach(args: readonly string[]): unknown[] {
    this.#open();
    this.#computeEach(args.filter((argument) => !this.#inUse.has(argument) && !this.#isKnown(argument)));
    return args.map((argument) => this.#get(argument));
  }

  getAll(): Map<string, unknown> {
    if (this.#all) return this.#all;
    this.#open();
    const { values, outdated } = this.#rows;
    if (!this.#state.isComplete) {
      for (const path of treeOf(this.memory).files.keys()) if (!values.get(path)) outdated.set(path, 1);
      for (const path of values.keys()) if ((values.get(path) as unknown[]).length === 0) values.set(path, undefined);
      this.#states.set(this.query.name, { ...this.#state, isComplete: true });
    }
    this.settle();
    const paths = values.keys().sort(compareText);
    this.#all = new Map(paths.map((path) => [path, this.#get(path)]));
    return this.#all;
  }
}
