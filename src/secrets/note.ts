/** A text, and the words that the languages of its scripts have for it. */
import type { Span } from "../util/text.js";
import type { Language, Role } from "./languages/language.js";
import { type Vocabulary, vocabularyFor } from "./vocabulary.js";

export interface Word extends Span {
  roles: Role[];
  languages: Language[];
}

export const has = (word: { roles: readonly Role[] } | undefined, ...roles: Role[]): boolean =>
  word?.roles.some((role) => roles.includes(role)) === true;

/** Latin and Cyrillic. The other scripts put no space around their words. */
export const LETTERS = "A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ";
const isLetter = (code: number): boolean => (code < 0xc0 ? (code | 32) >= 97 && (code | 32) <= 122 : code < 0x500);

/** Makes one character of another, so that offsets stay: full-width letters and digits, odd spaces, a dotted I. */
const plain = (character: string): string =>
  character === "İ" ? "I" : character > "\uff00" ? String.fromCharCode(character.charCodeAt(0) - 0xfee0) : " ";

export class Note {
  readonly text: string;
  readonly lower: string;
  readonly vocabulary: Vocabulary;

  constructor(text: string) {
    this.text = text.replace(/[İ\u00a0\u202f\u3000０-９Ａ-Ｚａ-ｚ]/g, plain);
    this.lower = this.text.toLowerCase();
    this.vocabulary = vocabularyFor(this.lower);
  }

  /** The longest known word that starts here, with its roles in every language that has it. */
  wordAt(start: number): Word | undefined {
    let word: Word | undefined;
    const isInside = this.isInsideWord(start);
    for (const { spelling, role, language } of this.vocabulary.entriesAt(this.lower, start)) {
      const end = isInside && spelling[0] !== "*" ? 0 : this.endOfMatch(spelling, start);
      if (end > (word?.end ?? start)) word = { start, end, roles: [], languages: [] };
      if (end !== word?.end) continue;
      word.roles.push(role);
      word.languages.push(language);
    }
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

  mentions(role: Role, from: number, to: number): boolean {
    return this.wordsIn(from, to).some((word) => has(word, role));
  }

  /** Where the spelling ends if it stands at `start`, or else 0. */
  private endOfMatch(spelling: string, start: number): number {
    let at = start;
    for (let index = spelling[0] === "*" ? 1 : 0; index < spelling.length; index++) {
      if (spelling[index] === "*") while (at < start + 32 && this.isInsideWord(at)) at++;
      else if (spelling[index] === "_") at += Number(" _-'’".includes(this.lower[at] ?? "."));
      else if (spelling[index] !== this.lower[at++]) return 0;
    }
    return this.isInsideWord(at) ? 0 : at;
  }

  /** Between two letters, unless `camelCase` or `APIKey` starts a word there. */
  private isInsideWord(at: number): boolean {
    const { text, lower } = this;
    if (!isLetter(text.charCodeAt(at - 1)) || !isLetter(text.charCodeAt(at))) return false;
    const isLower = (index: number): boolean => text[index] === lower[index] && isLetter(text.charCodeAt(index));
    return isLower(at) || !(isLower(at - 1) || (isLower(at + 1) && isLower(at + 2)));
  }
}
