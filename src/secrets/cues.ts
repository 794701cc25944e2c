export interface Cue {
  start: number;
  word: string;
}

/** An ideograph or a syllable is rare enough to be looked up by itself. */
const FIRST_WIDE = 0x3000;
const ANY = -1;

/** Finds any of some words in one pass. A regular expression of them all is slow to compile, and slower to run. */
export class Cues {
  /** A slot is the low five bits of three characters. It has a bit for each fourth that may follow them in a word. */
  private readonly fourths = new Int32Array(1 << 15);
  private readonly isWideOpening = new Uint8Array(1 << 16);
  /** By slot, or by the negated code of a wide first character. */
  private readonly words = new Map<number, string[]>();

  constructor(words: string[]) {
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as string;
      const first = word.charCodeAt(0);
      const slot = ((first & 31) << 10) | ((word.charCodeAt(1) & 31) << 5) | (word.charCodeAt(2) & 31);
      if (first >= FIRST_WIDE) {
        this.isWideOpening[first] = 1;
        this.add(-first, word);
      } else
        for (let third = word.length < 3 ? 31 : 0; third >= 0; third--) {
          (this.fourths[slot + third] as number) |= word.length < 4 ? ANY : 1 << word.charCodeAt(3);
          this.add(slot + third, word);
        }
    }
  }

  private add(key: number, word: string): void {
    const words = this.words.get(key);
    if (!words) this.words.set(key, [word]);
    else if (!words.includes(word)) words.push(word);
  }

  /** The codes end with two that belong to no word. */
  findIn(codes: Uint16Array): Cue[] {
    const cues: Cue[] = [];
    const { fourths, isWideOpening } = this;
    for (let at = 0, slot = 0, length = codes.length; at < length; at++) {
      const code = codes[at] as number;
      if (((fourths[slot] as number) >> code) & 1 && at > 2) this.check(slot, codes, at - 3, cues);
      if (code >= FIRST_WIDE && isWideOpening[code] === 1) this.check(-code, codes, at, cues);
      slot = ((slot << 5) | (code & 31)) & 0x7fff;
    }
    return cues;
  }

  private check(key: number, codes: Uint16Array, start: number, cues: Cue[]): void {
    const words = this.words.get(key) as string[];
    // An iterator is slow until the optimizer has run, and a hook ends before that.
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as string;
      let left = start + word.length > codes.length ? -1 : word.length;
      while (left > 0 && word.charCodeAt(left - 1) === codes[start + left - 1]) left--;
      if (left === 0) cues.push({ start, word });
    }
  }
}
