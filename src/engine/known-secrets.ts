import { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import { dependenciesOf, fileQuery, storedQuery, untracked } from "../memory/query.js";
import type { Secret } from "../secrets/scan.js";
import { NO_CONTENT } from "../tree/tree.js";
import { once, oncePer, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { mergeSpans, type Span } from "../util/text.js";

const MIN_LENGTH = 3;

/** A shorter value, such as a PIN, is also part of many words, dates and ids. */
const DISTINCT_LENGTH = 8;

const isPartOfMore = (text: string, start: number, end: number): boolean =>
  /(?:[\da-z]|\d[-.,:/])$/i.test(text.slice(Math.max(0, start - 2), start)) ||
  /^(?:[\da-z]|[-.,:/]\d)/i.test(text.slice(end, end + 2));

/** Values that are secret, wherever they stand. Out of its context, such a value may not look like one. */
export class KnownSecrets {
  readonly #values: ReadonlySet<string>;
  /** By a value's first characters, so that a search takes the same time for any number of values. */
  readonly #lengths = new Map<string, Set<number>>();

  readonly #starts = once(() => {
    const escaped = Array.from(this.#lengths.keys(), (start) => start.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    return new RegExp(`(?=${escaped.join("|")})`, "g");
  });

  constructor(values: readonly string[]) {
    const lines = values.flatMap((value) => value.split(/[\r\n]+/)).map((line) => line.trim());
    this.#values = new Set(lines.filter(({ length }) => length >= MIN_LENGTH));
    for (const value of this.#values) {
      const start = value.slice(0, MIN_LENGTH);
      this.#lengths.set(start, (this.#lengths.get(start) ?? new Set()).add(value.length));
    }
  }

  get values(): string[] {
    return [...this.#values];
  }

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  respelled(spell: (value: string) => string): KnownSecrets {
    return new KnownSecrets(this.values.map(spell));
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (const { index: start } of this.isEmpty ? [] : text.matchAll(this.#starts())) {
      for (const length of this.#lengths.get(text.slice(start, start + MIN_LENGTH)) ?? []) {
        const end = start + length;
        const isValue = this.#values.has(text.slice(start, end));
        if (isValue && (length >= DISTINCT_LENGTH || !isPartOfMore(text, start, end))) spans.push({ start, end });
      }
    }
    return spans;
  }
}

/** A secret in a file's text or name. Its place can be stored, and its value cannot. */
interface Held extends Span {
  isInName: boolean;
  certain: boolean;
  /** Tells whether it is still the same. It is stored only while the file holds the value itself. */
  key: string;
}

const heldIn = fileQuery("secret", (memory: Memory, path): Held[] => {
  const { text, secrets, secretsInName } = memory.document(path) ?? new Document(path, NO_CONTENT);
  const held = (source: string, found: readonly Secret[]): Held[] =>
    found.flatMap(({ start, end, certain }) => {
      const value = source.slice(start, end);
      return memory.settings.notSecrets.includes(value)
        ? []
        : { start, end, certain, isInName: found !== secrets, key: digest(value) };
    });
  return secrets.length + secretsInName.length > 0 ? [...held(text, secrets), ...held(path, secretsInName)] : [];
});

/** Changes whenever the memory's set of secrets does. It reads no file that has not changed. */
export const secretsVersion = storedQuery("secrets", (memory: Memory) => {
  const keys = [...heldIn.everywhere(memory).values()].flat().map(({ key, certain }) => `${key} ${certain}`);
  return digest(unique(keys).sort().join());
});

/** Stands for each certain secret, and reads no file that has not changed. */
export const certainKeys = (memory: Memory): string[] =>
  unique([...heldIn.everywhere(memory).values()].flat().flatMap(({ key, certain }) => (certain ? key : []))).sort();

function secretsWhere(memory: Memory, isWanted: (held: Held) => boolean): KnownSecrets {
  const holders = [...heldIn.everywhere(memory)].filter(([, held]) => held.some(isWanted));
  memory.prefetch(holders.map(([path]) => path));
  const values = holders.flatMap(([path, held]) =>
    held
      .filter(isWanted)
      .map(({ isInName, start, end }) => (isInName ? path : (memory.document(path)?.text ?? "")).slice(start, end)),
  );
  return new KnownSecrets(values);
}

const secretsOf = oncePer((memory: Memory) => untracked(() => secretsWhere(memory, () => true)));

/** Those that are secret wherever they stand. Another may be a name that one note happens to call a password. */
export const certainSecrets = oncePer((memory: Memory) => secretsWhere(memory, ({ certain }) => certain));

/** Where a file holds a secret: one that it gives away itself, or one that any other does. */
export function secretsIn(memory: Memory, { path, text }: Document): Span[] {
  const own = heldIn(memory, path).filter(({ isInName }) => !isInName);
  return mergeSpans<Span>([...own, ...knownSecrets(memory).spansIn(text)]);
}

const given = new WeakMap<Memory, () => KnownSecrets>();

/** For a memory that lists only a part of its folder. */
export const useKnownSecrets = (memory: Memory, secrets: () => KnownSecrets): void => void given.set(memory, secrets);

/** Every secret in a memory's files and names. */
export function knownSecrets(memory: Memory): KnownSecrets {
  const ofWhole = given.get(memory);
  if (ofWhole) return ofWhole();
  if (dependenciesOf(memory)) secretsVersion(memory);
  return secretsOf(memory);
}
