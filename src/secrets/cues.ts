export interface Cue {
  start: number;
  word: string;
}

/** An ideograph or a syllable is rare enough to be looked up by itself. */
const FIRST_WIDE = 0x3000;

/** Finds any of some words in one pass. A regular expression of them all is slow to compile, and slower to run. */
export class Cues {
  /**
   * A slot is the low five bits of three characters, and has a bit for each fourth that may follow them in a word. After
   * those slots comes one for each wide character.
   */
  private readonly fourths = new Int32Array(0x18000);
  private readonly words = new Map<number, string[]>();

  constructor(words: string[]) {
    for (const word of new Set(words)) {
      const [first, isWide] = [word.charCodeAt(0), word.charCodeAt(0) >= FIRST_WIDE];
      const opening = ((first & 31) << 10) | ((word.charCodeAt(1) & 31) << 5) | (word.charCodeAt(2) & 31);
      for (let third = word.length < 3 && !isWide ? 31 : 0; third >= 0; third--) {
        const slot = isWide ? 0x8000 + first : opening + third;
        (this.fourths[slot] as number) |= word.length < 4 ? -1 : 1 << word.charCodeAt(3);
        if (!this.words.get(slot)?.push(word)) this.words.set(slot, [word]);
      }
    }
  }

  /** The codes are those of the text, and two more that belong to no word. */
  findIn(text: string, codes: Uint16Array): Cue[] {
    const [cues, { fourths }] = [[] as Cue[], this];
    const check = (slot: number, start: number): void => {
      for (const word of this.words.get(slot) ?? []) if (text.startsWith(word, start)) cues.push({ start, word });
    };
    for (let at = 0, slot = 0, length = codes.length; at < length; at++) {
      const code = codes[at] as number;
      if (((fourths[slot] as number) >> code) & 1 && at > 2) check(slot, at - 3);
      if (code >= FIRST_WIDE && fourths[0x8000 + code] !== 0) check(0x8000 + code, at);
      slot = ((slot << 5) | (code & 31)) & 0x7fff;
    }
    return cues;
  }
}
