/** Finds any of some words in one pass. A regular expression of them all is several times slower to compile and run. */
export class Cues {
  /** The words by their slot. A typed array of the slots in use rules out most offsets fastest. */
  private readonly words = new Map<number, string[]>();
  private readonly isUsed = new Uint8Array(1 << 16);

  constructor(words: Iterable<string>) {
    for (const word of new Set(words)) {
      const first = slotOf(word.charCodeAt(0), word.charCodeAt(1), word.charCodeAt(2));
      // Any third character may follow a word of two.
      for (let slot = first; slot < first + (word.length < 3 && word < "\u3000" ? 32 : 1); slot++) {
        this.isUsed[slot] = 1;
        if (!this.words.get(slot)?.push(word)) this.words.set(slot, [word]);
      }
    }
  }

  visit(text: string, visitor: (start: number, word: string) => void): void {
    const { isUsed } = this;
    for (let at = 0, first = text.charCodeAt(0), second = text.charCodeAt(1); at < text.length; at++) {
      const third = at + 2 < text.length ? text.charCodeAt(at + 2) : 0;
      const slot = slotOf(first, second, third);
      if (isUsed[slot]) for (const word of this.words.get(slot) ?? []) if (text.startsWith(word, at)) visitor(at, word);
      first = second;
      second = third;
    }
  }
}

/** One character of Chinese, Japanese or Korean tells as much as three letters. */
const slotOf = (first: number, second: number, third: number): number =>
  first >= 0x3000 ? first : ((first & 31) << 10) | ((second & 31) << 5) | (third & 31);
