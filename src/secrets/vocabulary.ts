/** The words of some languages, made quick to look up. A hook scans one note, so only what that needs is prepared. */
import { countWhile, once, oncePerKey } from "../util/collections.js";
import { LANGUAGES } from "./languages/index.js";
import { LABELS, type Language, type Role } from "./languages/language.js";

interface Entry {
  spelling: string;
  role: Role;
  language: Language;
}

const mayHaveThird = (spelling: string, bits: number): boolean =>
  spelling.length < 3 ||
  spelling[1] === "_" ||
  "_*".includes(spelling.charAt(2)) ||
  (spelling.charCodeAt(2) & 31) === bits;

/** The first word of a label. A very short one is everywhere, so it is sought with each joint and the next letter. */
function stemsOf(label: string): string[] | string {
  const joint = label.indexOf("_");
  const stem = joint < 0 ? label : label.slice(0, joint);
  const isShort = joint > 1 && joint <= 3 && stem < "{";
  return isShort ? ["", " ", "_", "-"].map((each) => stem + each + label[joint + 1]) : stem;
}

export class Vocabulary {
  readonly stems: string[];
  /** Every word, with a space on each side; and where each list starts among them. */
  private readonly all: string;
  private readonly lists: { start: number; role: Role; language: Language }[] = [];
  /** By two characters, and then by the low five bits of a third. */
  private readonly byOpening = new Map<number, { all: Entry[]; byThird: Entry[][] }>();

  constructor(languages: Language[]) {
    let all = " ";
    for (const language of languages) {
      for (const role of Object.keys(language.words) as Role[]) {
        this.lists.push({ start: all.length, role, language });
        all += `${language.words[role]} `;
      }
    }
    this.all = all.replaceAll("\n", " ");
    const labels = languages.flatMap(({ words }) => LABELS.map((label) => words[label] ?? "")).join(" ");
    this.stems = labels.replaceAll("\n", " ").replaceAll("*", "").split(" ").filter(Boolean).flatMap(stemsOf);
  }

  /** The entries that may stand at an offset. Inside a word, only those that can end a compound do. */
  entriesAt(codes: Uint16Array, at: number, isInside: boolean): Entry[] {
    const first = codes[at] as number;
    const second = codes[at + 1] as number;
    const opening = ((first << 16) | second) ^ (isInside ? -1 : 0);
    let entries = this.byOpening.get(opening);
    if (!entries) {
      const all = this.entriesOpening(String.fromCharCode(first), String.fromCharCode(second), isInside ? "*" : " *");
      entries = { all, byThird: new Array(32) };
      this.byOpening.set(opening, entries);
    }
    const third = (codes[at + 2] as number) & 31;
    entries.byThird[third] ??= entries.all.filter(({ spelling }) => mayHaveThird(spelling, third));
    return entries.byThird[third];
  }

  private entriesOpening(first: string, second: string, openers: string): Entry[] {
    const { all, lists } = this;
    const entries: Entry[] = [];
    if (" *_".includes(first)) return entries;
    // A single Latin letter is a word only if no other follows it.
    const needle = first >= "a" && first <= "z" && second >= "a" && second <= "z" ? first + second : first;
    for (const opener of openers) {
      for (let at = all.indexOf(opener + needle) + 1; at > 0; at = all.indexOf(opener + needle, at) + 1) {
        if (!` _${second}`.includes(all.charAt(at + 1))) continue;
        const { role, language } = lists[countWhile(lists, ({ start }) => start <= at) - 1] as (typeof lists)[number];
        entries.push({ spelling: all.slice(at, all.indexOf(" ", at)), role, language });
      }
    }
    return entries;
  }
}

const SCRIPTS = LANGUAGES.map(({ script }) => script && new RegExp(`[${script}]`));
const vocabularyOf = oncePerKey((present) => new Vocabulary(LANGUAGES.filter((_, at) => present[at] === "1")));
export const latinVocabulary = once(() => new Vocabulary(LANGUAGES.filter(({ script }) => !script)));

/** Leaves out each language whose script the text does not have. */
export const vocabularyFor = (lower: string): Vocabulary =>
  vocabularyOf(SCRIPTS.map((script) => Number(!script || script.test(lower))).join(""));
