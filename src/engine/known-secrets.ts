import { Document } from "../markdown/document.js";
import { dependency, fact, unnoted } from "../memory/facts.js";
import { listingOf } from "../memory/listing.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Secret } from "../secrets/scan.js";
import { NO_CONTENT, stampOf } from "../tree/tree.js";
import { oncePer } from "../util/collections.js";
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
    for (let start = 0; this.#values.size > 0 && start < text.length; start++) {
      for (const length of this.#lengths.get(text.slice(start, start + MIN_LENGTH)) ?? []) {
        const end = start + length;
        const isValue = this.#values.has(text.slice(start, end));
        if (isValue && (length >= DISTINCT_LENGTH || !isPartOfMore(text, start, end))) spans.push({ start, end });
      }
    }
    return spans;
  }
}

/** Where a file's text and its name hold secrets. Places can be stored, and values cannot. */
type Places = [inText: Span[], inName: Span[]];

const placesIn = fact(
  (memory, path): Places | 0 => {
    const { text, secrets, secretsInName } = memory.document(path) ?? new Document(path, NO_CONTENT);
    const places = (source: string, found: readonly Secret[]): Span[] =>
      found.flatMap(({ start, end }) =>
        memory.settings.notSecrets.includes(source.slice(start, end)) ? [] : { start, end },
      );
    const both: Places = [places(text, secrets), places(path, secretsInName)];
    return both.some(({ length }) => length > 0) ? both : 0;
  },
  { name: "secret" },
);

function valuesIn(memory: Memory, path: string): string[] {
  const sources = [memory.document(path)?.text ?? "", path];
  return (placesIn(memory, path) || []).flatMap((spans, index) =>
    spans.map(({ start, end }) => sources[index]?.slice(start, end) ?? ""),
  );
}

const holdersIn = oncePer((memory: Memory): string[] => {
  const { paths } = listingOf(treeOf(memory));
  const places = placesIn.ofEach(memory, paths);
  return paths.filter((_, index) => places[index]);
});

/** The files that hold them stand for the values, which a cache must not. */
const dependsOnSecrets = dependency("secrets", (memory) => {
  const stamps = holdersIn(memory).map((path) => stampOf(treeOf(memory), path));
  return stamps.includes(undefined) ? undefined : [holdersIn(memory), stamps];
});

const secretsOf = oncePer((memory: Memory) =>
  unnoted(() => {
    memory.prefetch(holdersIn(memory));
    return new KnownSecrets(holdersIn(memory).flatMap((path) => valuesIn(memory, path)));
  }),
);

/** Where a file holds a secret: one that it gives away itself, or one that any other does. */
export function secretsIn(memory: Memory, { path, text }: Document): Span[] {
  const [own = []] = placesIn(memory, path) || [];
  return mergeSpans([...own, ...knownSecrets(memory).spansIn(text)]);
}

const given = new WeakMap<Memory, () => KnownSecrets>();

/** For a memory that lists only a part of its folder. */
export const useKnownSecrets = (memory: Memory, secrets: () => KnownSecrets): void => void given.set(memory, secrets);

/** Every secret in a memory's files and names. */
export function knownSecrets(memory: Memory): KnownSecrets {
  const ofWhole = given.get(memory);
  if (ofWhole) return ofWhole();
  dependsOnSecrets(memory);
  return secretsOf(memory);
}
