/** The words of some languages, made quick to look up. A hook scans one note, so only what that needs is prepared. */
import { countWhile, oncePerKey } from "../util/collections.js";
import { LANGUAGES } from "./languages/index.js";
import { LABELS, type Language, type Role } from "./languages/language.js";

type List = { start: number; role: Role; language: Language };
type Entry = { spelling: string; role: Role; language: Language };

/** The first word of a label. A very short one is everywhere, so it is sought with each joint and the next letter. */
function stemsOf(label: string): string[] | string {
  const [stem = "", next = ""] = label.split("_");
  const isShort = next && stem.length > 1 && stem.length <= 3 && stem < "{";
  return isShort ? ["", " ", "_", "-"].map((joint) => stem + joint + next[0]) : stem;
}

export class Vocabulary {
  readonly stems: string[];
  /** Every word, with a space on each side; and where each list starts among them. */
  private readonly all: string = " ";
  private readonly lists: List[] = [];
  private readonly byOpening = new Map<number, Entry[]>();

  constructor(languages: Language[]) {
    for (const language of languages) {
      for (const [role, words] of Object.entries(language.words) as [Role, string][]) {
        this.lists.push({ start: this.all.length, role, language });
        this.all += `${words.replaceAll("\n", " ")} `;
      }
    }
    const labels = languages.flatMap(({ words }) => LABELS.map((label) => words[label] ?? "")).join(" ");
    this.stems = (labels.match(/[^\s*]+/g) ?? []).flatMap(stemsOf);
  }

  /** The entries that may open with two characters. Inside a word, only those that can end a compound do. */
  entriesAt(codes: Uint16Array, start: number, isInside: boolean): Entry[] {
    const [first = 0, second = 0] = [codes[start], codes[start + 1]];
    // A single Latin letter is a word only if no other follows it. Other characters are rare enough by themselves.
    const isPair = first >= 97 && first <= 122 && second >= 97 && second <= 122;
    const key = ((first << 8) | (isPair ? second : 0)) * 2 + Number(isInside);
    const known = this.byOpening.get(key);
    if (known) return known;
    const [{ all, lists }, entries] = [this, [] as Entry[]];
    const opening = String.fromCharCode(first, second).slice(0, isPair ? 2 : 1);
    for (const opener of " *_".includes(opening) ? "" : isInside ? "*" : " *") {
      for (let at = all.indexOf(opener + opening) + 1; at > 0; at = all.indexOf(opener + opening, at) + 1) {
        const { role, language } = lists[countWhile(lists, (list) => list.start <= at) - 1] as List;
        entries.push({ spelling: all.slice(at, all.indexOf(" ", at)), role, language });
      }
    }
    this.byOpening.set(key, entries);
    return entries;
  }
}

const SCRIPTS = LANGUAGES.map(({ script }) => script && new RegExp(`[${script}]`));
const vocabularyOf = oncePerKey((present) => new Vocabulary(LANGUAGES.filter((_, at) => present[at] === "1")));

/** Leaves out each language whose script the text does not have. */
export const vocabularyFor = (lower: string): Vocabulary =>
  vocabularyOf(SCRIPTS.map((script) => Number(!script || script.test(lower))).join(""));
