// The index on disk: tables of rows. One small file lists them and holds their latest changes, and the rest of each
// large table is a file of its own, which is read only if it is asked for and written only now and then.

import { readdirSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { once } from "../util/collections.js";
import { removeFile } from "../util/files.js";
import { readState, tryRead, tryWrite, writeState } from "../util/state.js";
import { BUILD_ID } from "../version.js";

/** A table's changes move to its own file once they are longer than this. */
const MAX_RECENT = 3000;
/** So many rows are found faster by a search of the text than by parsing all of it. */
const MAX_SEARCHES = 40;

/** A row without a value is one that was deleted. */
type Row<Value> = [key: string, value?: Value];

type Head = Record<string, [file: string | null, recent: Row<unknown>[]]>;

/** A table's file is named by its size and a time, so that a change to it shows without a checksum of all its text. */
function nameOnDisk(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.size}-${stats?.mtimeMs}-${stats?.ino}`;
}

function readHead(path: string): Head {
  const head = readState<Head>(path, BUILD_ID) ?? {};
  return Object.values(head).every(([file]) => !file || nameOnDisk(`${path}.${file}`) === file) ? head : {};
}

function writeTable(path: string, table: Table<unknown>): string {
  const lines: string[] = [];
  table.forEach((value, key) => void lines.push(JSON.stringify([key, value])));
  const draft = `${path}.new-${process.pid}`;
  if (!tryWrite(draft, `[\n${lines.join(",\n")}\n]`)) throw new Error("the index cannot be saved");
  const file = nameOnDisk(draft);
  renameSync(draft, `${path}.${file}`);
  return file;
}

export class DamagedIndex extends Error {}

/** The rows in a table's own file. */
class Saved<Value> {
  #searches = 0;
  readonly #text: () => string;

  constructor(
    readonly file: string,
    read: () => string,
  ) {
    this.#text = once(read);
  }

  readonly rows = once(() => {
    this.#searches = MAX_SEARCHES;
    return new Map<string, Value>(JSON.parse(this.#text()));
  });

  /** The rows that may hold one of some words. */
  rowsWith(words: readonly string[]): Iterable<[string, Value]> {
    if (words.length > MAX_SEARCHES) return this.rows();
    const text = this.#text();
    const found: [string, Value][] = [];
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, text.indexOf("\n", at))) {
        found.push(JSON.parse(text.slice(text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at)).replace(/,$/, "")));
      }
    }
    return found;
  }

  get(key: string): Value | undefined {
    if (this.#searches++ >= MAX_SEARCHES) return this.rows().get(key);
    for (const [found, value] of this.rowsWith([`[${JSON.stringify(key)},`])) if (found === key) return value;
    return undefined;
  }
}

export class Table<Value> {
  isChanged = false;

  constructor(
    public saved?: Saved<Value>,
    readonly recent = new Map<string, Value | undefined>(),
  ) {}

  get(key: string): Value | undefined {
    return this.recent.has(key) ? this.recent.get(key) : this.saved?.get(key);
  }

  set(key: string, value: Value | undefined): void {
    if (value !== undefined || this.saved?.get(key) !== undefined) this.recent.set(key, value);
    else if (!this.recent.delete(key)) return;
    this.isChanged = true;
  }

  clear(): void {
    this.isChanged ||= this.recent.size > 0 || this.saved !== undefined;
    this.recent.clear();
    this.saved = undefined;
  }

  forEach(visit: (value: Value, key: string) => void): void {
    const { saved, recent } = this;
    saved?.rows().forEach((value, key) => {
      if (!recent.has(key)) visit(value, key);
    });
    recent.forEach((value, key) => {
      if (value !== undefined) visit(value, key);
    });
  }

  /** In a table of words parted by spaces, the keys of the rows that hold one of these. */
  keysWith(words: readonly string[]): string[] {
    const wanted = new Set(words);
    const saved = [...(this.saved?.rowsWith(words) ?? [])].filter(([key]) => !this.recent.has(key));
    return [...saved, ...this.recent].flatMap(([key, value]) =>
      `${value}`.split(" ").some((word) => wanted.has(word)) ? key : [],
    );
  }

  keys(): string[] {
    const keys: string[] = [];
    this.forEach((_, key) => void keys.push(key));
    if (keys.length === 0) this.clear();
    return keys;
  }
}

export class Tables {
  /** Set once a file has turned out not to be what the head says, even if someone has caught the error. */
  isDamaged = false;
  readonly #tables = new Map<string, Table<unknown>>();

  /** Empty if nothing is stored there, or another build stored it. */
  static load(path: string): Tables {
    const tables = new Tables();
    for (const [name, [file, recent]] of Object.entries(readHead(path))) {
      const read = (): string => {
        const text = tryRead(`${path}.${file}`);
        // Another process may have replaced it, and a crash may have left zeros in it.
        if (text?.endsWith("\n]") && !text.includes("\0")) return text;
        tables.isDamaged = true;
        throw new DamagedIndex("the index is damaged");
      };
      tables.#tables.set(
        name,
        new Table(file ? new Saved(file, read) : undefined, new Map(recent as [string, unknown][])),
      );
    }
    return tables;
  }

  get<Value>(name: string): Table<Value> {
    if (!this.#tables.has(name)) this.#tables.set(name, new Table());
    return this.#tables.get(name) as Table<Value>;
  }

  all = (): [name: string, table: Table<unknown>][] => [...this.#tables];

  copy(): Tables {
    const copy = new Tables();
    for (const [name, { saved, recent }] of this.#tables) copy.#tables.set(name, new Table(saved, new Map(recent)));
    return copy;
  }

  /** With `thoroughly`, no row that was deleted or replaced stays behind in a file. */
  save(path: string, thoroughly = false): void {
    const head: Head = {};
    let hasNewFiles = false;
    for (const [name, table] of this.#tables) {
      const recent = Array.from(
        table.recent,
        ([key, value]): Row<unknown> => (value === undefined ? [key] : [key, value]),
      );
      const isLong = table.isChanged && (recent.length > MAX_RECENT / 10 || JSON.stringify(recent).length > MAX_RECENT);
      if (!isLong && !(thoroughly && table.saved && recent.length > 0)) {
        if (table.saved || recent.length > 0) head[name] = [table.saved?.file ?? null, recent];
        continue;
      }
      head[name] = [writeTable(path, table), []];
      hasNewFiles = true;
    }
    if (writeState(path, BUILD_ID, head) && (hasNewFiles || thoroughly)) removeUnlisted(path, head);
  }
}

function removeUnlisted(path: string, head: Head): void {
  const [folder, prefix] = [dirname(path), `${basename(path)}.`];
  const listed = new Set(Object.values(head).map(([file]) => prefix + file));
  for (const name of readdirSync(folder)) {
    if (name.startsWith(prefix) && !listed.has(name)) removeFile(join(folder, name));
  }
}
