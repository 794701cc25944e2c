/** A text, and the words that the languages of its scripts have for it. */
import type { Span } from "../util/text.js";
import type { Language, Role } from "./languages/language.js";
import { lineAfter, lineBefore } from "./patterns.js";
import { type Vocabulary, vocabularyFor } from "./vocabulary.js";

/**
 * - `prose` is read in sentences.
 * - In `settings` and `code`, a label counts only where it is assigned a value. In code, a bare word is a name.
 * - `borrowed` text is a package, a build, a saved page or a test. Only a vendor's token is anyone's secret there.
 */
export type Medium = "prose" | "settings" | "code" | "borrowed";

export interface Word extends Span {
  roles: Role[];
  languages: Language[];
}

export const noWordAt = (start: number): Word => ({ start, end: start, roles: [], languages: [] });

export const has = (word: { roles: readonly Role[] } | undefined, ...roles: Role[]): boolean =>
  word?.roles.some((role) => roles.includes(role)) ?? false;

/** Latin and Cyrillic. The other scripts put no space around their words. */
export const LETTERS = "A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ";
const isLetter = (code: number): boolean => (code < 0xc0 ? (code | 32) >= 97 && (code | 32) <= 122 : code < 0x500);

/** Makes one character of another, so that offsets stay: full-width letters and digits, odd spaces, a dotted I. */
const plain = (character: string): string =>
  character === "İ" ? "I" : character > "\uff00" ? String.fromCharCode(character.charCodeAt(0) - 0xfee0) : " ";

const [ANY_ENDING, JOINT] = [0x2a, 0x5f];

export class Note {
  readonly text: string;
  readonly lower: string;
  /** The text in lower case, and two line breaks to end it. These are read several times faster than a string. */
  readonly codes: Uint16Array;
  readonly vocabulary: Vocabulary;
  /** Labels that stand close together read the same words. */
  private readonly recent = new Array<{ start: number; word: Word | undefined }>(256);
  private line: Span = { start: 0, end: -1 };

  constructor(
    text: string,
    readonly medium: Medium,
  ) {
    const isLatin = !/[İ\u00a0\u0370-\u1fff\u202f\u3000-\ud7ff\uff10-\uff9f]/.test(text);
    this.text = isLatin ? text : text.replace(/[İ\u00a0\u202f\u3000０-９Ａ-Ｚａ-ｚ]/g, plain);
    this.lower = this.text.toLowerCase();
    const bytes = Buffer.from(`${this.lower}\n\n`, "utf16le");
    this.codes = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    this.vocabulary = vocabularyFor(isLatin ? "" : this.lower);
  }

  /** Without its line break. The last answer is kept, since one line may be megabytes of labels. */
  lineAt(at: number): Span {
    if (at < this.line.start || at > this.line.end) {
      const end = this.text.indexOf("\n", at);
      this.line = { start: at && this.text.lastIndexOf("\n", at - 1) + 1, end: end < 0 ? this.text.length : end };
    }
    return this.line;
  }

  /** The longest known word that starts here, with its roles in every language that has it. */
  wordAt(start: number): Word | undefined {
    const known = this.recent[start & 255];
    if (known?.start === start) return known.word;
    let word: Word | undefined;
    for (const { spelling, role, language } of this.vocabulary.entriesAt(this.codes, start, this.isInsideWord(start))) {
      const end = this.endOfMatch(spelling, start);
      if (end > (word?.end ?? start)) word = { start, end, roles: [role], languages: [language] };
      else if (end === word?.end) {
        word.roles.push(role);
        word.languages.push(language);
      }
    }
    this.recent[start & 255] = { start, word };
    return word;
  }

  /** The known words that start in a range, wherever they stand: in a sentence, a name or a compound. */
  wordsIn(from: number, to: number): Word[] {
    const words: Word[] = [];
    for (let at = Math.max(0, from); at < to; ) {
      const word = this.wordAt(at);
      if (word) words.push(word);
      at = word?.end ?? at + 1;
    }
    return words;
  }

  /** Whether a word with the role starts in the span's line, so many characters before or after the span. */
  mentions(role: Role, { start, end }: Span, before: number, after = 0): boolean {
    const from = start - lineBefore(this.text, start, before).length;
    return this.wordsIn(from, end + lineAfter(this.text, end, after).length).some((word) => has(word, role));
  }

  /** The known words in the clause that leads up to an offset. */
  clauseBefore(at: number): Word[] {
    const clauses = lineBefore(this.text, at, 48).split(/[,;:|=(，。；、]|\. /);
    return this.wordsIn(at - (clauses.at(-1)?.length ?? 0), at);
  }

  /** Where the spelling ends if it stands at `start`, or else 0. */
  private endOfMatch(spelling: string, start: number): number {
    const { codes } = this;
    let at = start;
    for (let index = 0; index < spelling.length; index++) {
      const wanted = spelling.charCodeAt(index);
      if (wanted === ANY_ENDING) while (at < start + 32 && this.isInsideWord(at)) at++;
      else if (wanted === JOINT) at += Number(" _-'’".includes(this.text[at] ?? "."));
      else if (wanted !== codes[at++]) return 0;
    }
    return this.isInsideWord(at) ? 0 : at;
  }

  /** Between two letters, unless `camelCase` or `APIKey` starts a word there. */
  private isInsideWord(at: number): boolean {
    if (at === 0 || !isLetter(this.codes[at - 1] as number) || !isLetter(this.codes[at] as number)) return false;
    return this.isLower(at) || !(this.isLower(at - 1) || (this.isLower(at + 1) && this.isLower(at + 2)));
  }

  private isLower(at: number): boolean {
    return isLetter(this.codes[at] as number) && this.codes[at] === this.text.charCodeAt(at);
  }
}
