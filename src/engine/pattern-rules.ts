import { SETTINGS_FILES } from "../config/config.js";
import type { CustomRule } from "../config/custom-rules.js";
import { anyGlobMatcher } from "../config/glob.js";
import { compiled } from "../config/pattern.js";
import type { Rule } from "../memory/rule.js";
import { countWhile } from "../util/collections.js";
import { INDEX, isIndex } from "../util/paths.js";
import { listed, type Span, shown } from "../util/text.js";

/** Each search may read to the end of its text, so their number is what keeps the time linear. */
const MAX_SEARCHES = 100;

function firstMatches(text: string, pattern: string, from: number): Span[] {
  const [matcher, spans] = [compiled(pattern).matcher(text), [] as Span[]];
  for (
    let found = from <= text.length && matcher.find(from);
    found;
    found = spans.length < MAX_SEARCHES && matcher.find()
  )
    spans.push({ start: matcher.start(), end: matcher.end() });
  return spans;
}

/** Past the first matches, it goes on line by line, so that old ones do not hide a new one. */
function* allMatches(text: string, pattern: string): Generator<Span> {
  const first = firstMatches(text, pattern, 0);
  yield* first;
  const last = first[MAX_SEARCHES - 1];
  if (!last) return;
  const from = Math.max(last.end, last.start + 1);
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    for (const { start, end } of firstMatches(line, pattern, Math.max(0, from - index)))
      yield { start: index + start, end: index + end };
  }
}

/** What can be stored in more than one way: a line end, a letter with its accents, a Korean syllable. */
const VARIABLE = /\r\n?|[^\r\n\p{M}]\p{M}{1,8}|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?/gu;

/** A pattern sees the same text however that is stored. Its spans are in the text as it is. */
function* matchesIn(text: string, pattern: string): Generator<Span> {
  const shifts: { from: number; by: number }[] = [];
  const plain = text.replace(VARIABLE, (stored: string, index: number) => {
    const usual = stored.startsWith("\r") ? "\n" : stored.normalize();
    const earlier = shifts.at(-1)?.by ?? 0;
    shifts.push({ from: index - earlier + usual.length, by: earlier + stored.length - usual.length });
    return usual;
  });
  const original = (offset: number): number =>
    offset + (shifts[countWhile(shifts, ({ from }) => from <= offset) - 1]?.by ?? 0);
  for (const { start, end } of allMatches(plain, pattern.normalize()))
    yield { start: original(start), end: original(end) };
}

/** A rule of the settings, as a rule like any other. */
export function patternRule(id: string, { forbid, require = "", files, level = "error", ...words }: CustomRule): Rule {
  const covers = files && anyGlobMatcher(files);
  // What each note of a folder must have is not asked of the index that lists them.
  const namesIndex = files?.some(isIndex);
  const subject = files ? `file in ${listed(files, 10)}` : "note";
  const fault = words.message ?? (forbid ? "holds text that is not allowed here" : "lacks text that it must have");
  const hint = words.hint ?? (forbid ? "Remove or reword this text" : `Add text that matches ${require}`);
  const summary = forbid ? `No ${subject} matches ${forbid}` : `Each ${subject} matches ${require}`;
  return {
    id,
    level: level === "off" ? "error" : level,
    appliesTo: () => level !== "off",
    avoidable: true,
    reads: "file",
    covers: files && "text files",
    onlyIfNew: forbid !== undefined,
    summary: `${summary}.`,
    why: `The settings ask for it. A file that breaks it ${fault}. ${hint.replace(/\.$/, "")}.`,
    instruction: () => `${summary}. Otherwise ${id} reports that it ${fault}. ${hint.replace(/\.$/, "")}.`,
    *check({ path, text, tooLarge }, { layout }) {
      if (tooLarge || covers?.(path) === false || SETTINGS_FILES.includes(path)) return;
      if (!forbid && !namesIndex && layout.index && isIndex(path) && path !== INDEX) return;
      const problem = { message: `${shown(path)} ${fault}`, hint };
      if (forbid) for (const span of matchesIn(text, forbid)) yield { ...problem, ...span };
      else if (matchesIn(text, require).next().done) yield problem;
    },
  };
}
