import type { Memory } from "./memory.js";

export interface Result {
  value: unknown;
  /** The numbers of the questions that it rests on. Absent if they were not noted. */
  asked?: number[] | undefined;
}

type StoredFact = [value: unknown, asked: number[]];

export interface StoredFacts {
  questions: string[];
  answers: string[];
  /** By the fact's name, then by its argument. */
  facts: Record<string, [argument: string, ...StoredFact][]>;
}

type Answer = (question: number) => string | null;

/** Saving costs about as much as working out this share of the facts again. */
const WORTH_SAVING = 1 / 100;

/** The facts of an earlier run, and those that its owner has worked out since. Other memories may read it too. */
export class FactCache {
  readonly questions: string[];
  readonly #answers: readonly string[];
  readonly #stored = new Map<string, Map<string, [string, ...StoredFact]>>();
  readonly #fresh: [name: string, argument: string, ...StoredFact][] = [];
  #numbers?: Map<string, number>;

  constructor(
    private readonly owner: Memory,
    private readonly earlier: StoredFacts = { questions: [], answers: [], facts: {} },
  ) {
    this.questions = earlier.questions;
    this.#answers = earlier.answers;
  }

  numberOf(question: string): number {
    this.#numbers ??= new Map(this.questions.map((each, number) => [each, number]));
    let number = this.#numbers.get(question);
    if (number === undefined) {
      number = this.questions.push(question) - 1;
      this.#numbers.set(question, number);
    }
    return number;
  }

  #holds(asked: readonly number[], answer: Answer): boolean {
    for (const number of asked) if (answer(number) !== this.#answers[number]) return false;
    return true;
  }

  find(name: string, argument: string, answer: Answer): Result | undefined {
    let byArgument = this.#stored.get(name);
    if (!byArgument) {
      byArgument = new Map();
      for (const row of this.earlier.facts[name] ?? []) byArgument.set(row[0], row);
      this.#stored.set(name, byArgument);
    }
    const row = byArgument.get(argument);
    return row && this.#holds(row[2], answer) ? { value: row[1], asked: row[2] } : undefined;
  }

  offer(memory: Memory, name: string, argument: string, { value, asked = [] }: Result): void {
    if (memory === this.owner) this.#fresh.push([name, argument, value, asked]);
  }

  /** How many questions the new facts rest on, as a measure of the work that they took. */
  get newWork(): number {
    return this.#fresh.reduce((total, row) => total + row[3].length, 0);
  }

  get isWorthSaving(): boolean {
    return this.newWork > this.#answers.length * WORTH_SAVING;
  }

  /** Every fact that holds today and that `mayStore` passes, with only the questions that they rest on. */
  toStored(answer: Answer, mayStore?: (parts: unknown[]) => boolean): StoredFacts {
    const next: StoredFacts = { questions: [], answers: [], facts: {} };
    const renumbered: number[] = [];
    const renumber = (number: number): number => {
      if (renumbered[number] === undefined) {
        renumbered[number] = next.questions.push(this.questions[number] as string) - 1;
        next.answers.push(answer(number) as string);
      }
      return renumbered[number];
    };
    const keep = (name: string, argument: string, value: unknown, asked: number[]): void => {
      if (mayStore?.([argument, value, asked.map((each) => [this.questions[each], answer(each)])]) === false) return;
      next.facts[name] ??= [];
      next.facts[name].push([argument, value, asked.map(renumber)]);
    };
    for (const [name, rows] of Object.entries(this.earlier.facts)) {
      for (const row of rows) if (this.#holds(row[2], answer)) keep(name, ...row);
    }
    for (const row of this.#fresh) if (row[3].every((number) => answer(number) !== null)) keep(...row);
    return next;
  }
}
