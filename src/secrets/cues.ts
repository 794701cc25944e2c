const SLOTS = 1 << 15;

/** Finds any of some words in one pass. A regular expression of them all is several times slower. */
export class Cues {
  /** By the low five bits of their first three characters. One ideograph or syllable is a slot by itself. */
  private readonly words = new Map<number, string[]>();
  private readonly isUsed = new Uint8Array(SLOTS + 0x10000);

  constructor(words: Iterable<string>) {
    for (const word of new Set(words)) {
      const isWide = word >= "\u3000";
      const first = ((word.charCodeAt(0) & 31) << 10) | ((word.charCodeAt(1) & 31) << 5) | (word.charCodeAt(2) & 31);
      // Any third character may follow a word of two.
      for (let third = 0; third < (word.length < 3 && !isWide ? 32 : 1); third++) {
        const slot = isWide ? SLOTS + word.charCodeAt(0) : first + third;
        this.isUsed[slot] = 1;
        if (!this.words.get(slot)?.push(word)) this.words.set(slot, [word]);
      }
    }
  }

  /** The loop calls nothing that it need not, since a hook ends before the optimizer has run. */
  visit(text: string, visitor: (start: number, word: string) => void): void {
    const { isUsed, words } = this;
    const check = (slot: number, start: number): void => {
      for (const word of words.get(slot) ?? []) if (start >= 0 && text.startsWith(word, start)) visitor(start, word);
    };
    let slot = 0;
    for (let at = 0, length = text.length; at < length; at++) {
      const code = text.charCodeAt(at);
      slot = ((slot << 5) | (code & 31)) & 0x7fff;
      if (isUsed[slot]) check(slot, at - 2);
      if (code >= 0x3000 && isUsed[SLOTS + code]) check(SLOTS + code, at);
    }
    check((slot << 5) & 0x7fff, text.length - 2);
  }
}
