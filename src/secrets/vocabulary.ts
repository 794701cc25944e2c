/** The words of some languages, made quick to look up. A hook scans one note, so only what that needs is prepared. */
import { countWhile } from "../util/collections.js";
import { Cues } from "./cues.js";
import { LANGUAGES } from "./languages/index.js";
import { LABELS, type Language, type Role } from "./languages/language.js";

interface Entry {
  spelling: string;
  role: Role;
  language: Language;
}

export class Vocabulary {
  /** The first word of each label. */
  readonly cues: Cues;
  /** Every word, with a space on each side; and where each list starts among them. */
  private readonly all: string;
  private readonly lists: { start: number; role: Role; language: Language }[] = [];
  private readonly byOpening = new Map<number, Entry[]>();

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
    // A very short first word is everywhere, so it is sought with each joint and the letter after that.
    const stems = labels
      .replace(/\s+/g, ",")
      .replace(/,([a-z\d]{2,3})_(.)[^,]*|_[^,]*|\*/g, (_, word, next) =>
        word ? `,${word}${next},${word} ${next},${word}_${next},${word}-${next}` : "",
      );
    this.cues = new Cues(stems.split(",").filter(Boolean));
  }

  /** The entries that may stand at an offset of a text in lower case. */
  entriesAt(lower: string, at: number): Entry[] {
    const opening = (lower.charCodeAt(at) << 14) ^ lower.charCodeAt(at + 1);
    let entries = this.byOpening.get(opening);
    if (!entries) {
      const [first = " ", second = " "] = lower.slice(at, at + 2).split("");
      entries = /[\s*_]/.test(first) ? [] : this.entriesOpening(first, second);
      this.byOpening.set(opening, entries);
    }
    return entries;
  }

  private entriesOpening(first: string, second: string): Entry[] {
    const { all, lists } = this;
    const entries: Entry[] = [];
    // A single Latin letter is a word only if no other follows it.
    const needle = /[a-z]{2}/.test(first + second) ? first + second : first;
    for (let at = all.indexOf(needle); at > 0; at = all.indexOf(needle, at + 1)) {
      if ((all[at - 1] !== " " && all[at - 1] !== "*") || !` _${second}`.includes(all.charAt(at + 1))) continue;
      const { role, language } = lists[countWhile(lists, ({ start }) => start <= at) - 1] as (typeof lists)[number];
      entries.push({ spelling: all.slice(all[at - 1] === "*" ? at - 1 : at, all.indexOf(" ", at)), role, language });
    }
    return entries;
  }
}

const SCRIPTS = LANGUAGES.map(({ script }) => script && new RegExp(`[${script}]`));
const vocabularies = new Map<string, Vocabulary>();

/** Leaves out each language whose script the text does not have. */
export function vocabularyFor(lower: string): Vocabulary {
  const isLatin = !/[\u0370-\u1fff\u3040-\ud7ff\uff66-\uff9f]/.test(lower);
  const isPresent = SCRIPTS.map((script) => !script || (!isLatin && script.test(lower)));
  const vocabulary = vocabularies.get(`${isPresent}`) ?? new Vocabulary(LANGUAGES.filter((_, at) => isPresent[at]));
  vocabularies.set(`${isPresent}`, vocabulary);
  return vocabulary;
}
