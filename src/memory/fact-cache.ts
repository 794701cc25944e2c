import type { Tree } from "../tree/tree.js";
import { oncePer, oncePerKey } from "../util/collections.js";
import type { Memory } from "./memory.js";
import { ALL_FILES, answerTo, contentOf, isAboutTree } from "./questions.js";
import { differencesFrom, type Snapshot, snapshotOf } from "./snapshot.js";

/** A fact's value, and then the numbers of the questions that it rests on. */
export type Row = [value: unknown, ...asked: number[]];

/** One fact's rows: one for each file of the snapshot (0 if it is not known), and others by their argument. */
interface Table {
  files: (Row | 0)[];
  others: [argument: string, row: Row][];
}

export interface StoredFacts extends Snapshot {
  questions: string[];
  /** "" for a question about the tree. */
  answers: string[];
}

/** What a run reads and writes. A table is decoded only if it is used. */
export interface Store {
  header: StoredFacts;
  tables: Record<string, string | Buffer>;
}

export interface Worked {
  value: unknown;
  asked: ReadonlySet<string>;
}

const EMPTY: Store = { header: { paths: [], stamps: [], questions: [], answers: [] }, tables: {} };

/** Saving costs about as much as checking this share of the files anew. */
const WORTH_SAVING = 1 / 300;

/** The facts of an earlier run, and those that its owner has worked out since. Other memories may read it too. */
export class FactCache {
  readonly #fresh = new Map<string, Map<string, Worked>>();

  constructor(
    readonly owner: Memory,
    private readonly treeOf: (memory: Memory) => Tree,
    private readonly earlier = EMPTY,
  ) {}

  readonly #table = oncePerKey((name) => {
    const { files, others }: Table = JSON.parse(this.earlier.tables[name]?.toString() ?? '{"files":[],"others":[]}');
    return { files, others: new Map(others) };
  });

  /** For a memory and a fact's name, the function that finds a row which still holds. */
  readonly readerFor = oncePer((memory: Memory) => {
    const { header } = this.earlier;
    const { unchanged, changed } = differencesFrom(header, this.treeOf(memory));
    const verdicts: (boolean | undefined)[] = new Array(header.questions.length);
    function holds(row: Row): boolean {
      for (let index = 1; index < row.length; index++) {
        const number = row[index] as number;
        const [asked, answer] = [header.questions[number] as string, header.answers[number]];
        verdicts[number] ??= answer === "" ? !changed.has(asked) : answerTo(memory, asked) === answer;
        if (!verdicts[number]) return false;
      }
      return true;
    }
    return oncePerKey((name) => {
      const { files, others } = this.#table(name);
      return (argument: string): Row | undefined => {
        const place = unchanged.get(argument);
        const row = place === undefined ? others.get(argument) : files[place];
        return row && holds(row) ? row : undefined;
      };
    });
  });

  /** A file's row rests on that file without saying so. Whoever rests on every file needs only the other questions. */
  questionsOf(row: Row, argument: string, restsOnAll = false): string[] {
    const { questions, answers } = this.earlier.header;
    const asked = restsOnAll ? [] : [contentOf(argument)];
    for (let index = 1; index < row.length; index++) {
      if (!restsOnAll || answers[row[index] as number] !== "") asked.push(questions[row[index] as number] as string);
    }
    return asked;
  }

  offer(name: string, argument: string, worked: Worked): void {
    this.#fresh.set(name, (this.#fresh.get(name) ?? new Map()).set(argument, worked));
  }

  get isWorthSaving(): boolean {
    const fresh = [...this.#fresh.values()];
    const hasWholeResult = fresh.some((rows) => rows.get("")?.asked.has(ALL_FILES));
    return hasWholeResult || fresh.some(({ size }) => size > this.earlier.header.paths.length * WORTH_SAVING);
  }

  /** Every fact that holds today and that `mayStore` passes, with only the questions that they rest on. */
  toStore(mayStore: (parts: unknown) => boolean = () => true): Store {
    const { paths, stamps } = snapshotOf(this.treeOf(this.owner));
    if (!mayStore(paths)) return EMPTY;
    const header: StoredFacts = { paths, stamps, questions: [], answers: [] };
    const numberOf = oncePerKey((asked) => {
      const answer = isAboutTree(asked) ? "" : answerTo(this.owner, asked);
      if (answer === null || !mayStore([asked, answer])) return undefined;
      header.answers.push(answer);
      return header.questions.push(asked) - 1;
    });

    const rowFor = (name: string, argument: string, implied?: string): Row | 0 => {
      const worked = this.#fresh.get(name)?.get(argument);
      const old = worked ? undefined : this.readerFor(this.owner)(name)(argument);
      const asked = worked ? [...worked.asked] : old && this.questionsOf(old, argument);
      const value = worked ? worked.value : old?.[0];
      if (!asked || !mayStore([argument, value])) return 0;
      const needed = asked.includes(ALL_FILES) ? [ALL_FILES, ...asked.filter((each) => !isAboutTree(each))] : asked;
      const numbers = needed.filter((each) => each !== implied).map(numberOf);
      return numbers.includes(undefined) ? 0 : [value, ...(numbers as number[])];
    };
    const tableFor = (name: string): Table => {
      const others = new Set([...this.#table(name).others.keys(), ...(this.#fresh.get(name)?.keys() ?? [])]);
      return {
        files: paths.map((path) => rowFor(name, path, contentOf(path))),
        others: [...others].flatMap((argument) => {
          const row = this.treeOf(this.owner).files.has(argument) ? 0 : rowFor(name, argument);
          return row ? [[argument, row] as [string, Row]] : [];
        }),
      };
    };
    const names = new Set([...Object.keys(this.earlier.tables), ...this.#fresh.keys()]);
    return { header, tables: Object.fromEntries(Array.from(names, (name) => [name, JSON.stringify(tableFor(name))])) };
  }
}
