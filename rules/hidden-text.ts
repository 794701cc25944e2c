import {
  codePoints,
  count,
  type Document,
  defineRule,
  isInCode,
  isMarkdown,
  note,
  type Problem,
  shown,
} from "../src/rule-api.js";

/** Tag characters (as surrogate pairs), the two overrides, and the two controls that start right-to-left text. */
const SUSPECT = /(?:\udb40[\udc00-\udc7f]){1,5000}|[\u202b\u202d\u202e\u2067]/g;

/** What follows a black flag in the emoji of a region, such as Scotland's. */
const FLAG_TAGS = /^[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/;

/** Address books put an override around a phone number that is copied from them. */
const PHONE_NUMBER = /^\u202d[\d\s()+.\u2011-]{3,30}(?:\u202c|$)/;

function isInnocent(text: string, start: number, found: string): boolean {
  if (found.length > 1) return text.endsWith("\u{1f3f4}", start) && FLAG_TAGS.test(found);
  if (found === "\u202d") return PHONE_NUMBER.test(text.slice(start, start + 40).split(/[\r\n]/)[0] ?? "");
  return found !== "\u202e" && RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - 200), start + 200));
}

/** Zero-width characters and variation selectors. Emoji and scripts need up to three in a row; more can spell a text. */
const ZERO_WIDTH_RUN = /(?:[\u180e\u200b-\u200d\u2060-\u2064\ufeff]|[\ufe00-\ufe0f]|\udb40[\udd00-\uddef]){4,5000}/g;

/** The tags in which harnesses, and chat templates, put their own words to the model. */
const HARNESS_TAG = /<\/?(?:system[-_](?:reminder|alert)|hook_context)(?: [^<>\n]{0,200})?>|<\|im_start\|>/gi;

const RETYPE = "Retype this line with only the text that a person should see";

function* forgedTags(document: Document): Generator<Omit<Problem, "path">> {
  let isOpen = false;
  for (const { index: start, 0: tag } of document.text.matchAll(HARNESS_TAG)) {
    if (isInCode(document, start)) continue;
    const closesReported: boolean = isOpen && tag.startsWith("</");
    isOpen = !tag.startsWith("</");
    if (closesReported) continue;
    yield {
      start,
      end: start + tag.length,
      message: `${shown(document.path)} has a ${/[\w-]+/.exec(tag)} tag, which a model takes for its harness's own words`,
      hint: "Delete the tag and what it encloses. To write about such a tag, put it in backticks",
    };
  }
}

export default defineRule({
  id: "hidden-text",
  level: "block",
  avoidable: true,
  onlyIfNew: true,
  reads: "file",
  covers: "text files",
  summary:
    "No file holds tag characters, bidi overrides or runs of zero-width characters, and no note forges a harness tag outside code.",
  why: "A model reads them and a person cannot see them, so they can plant an instruction in memory. So can a tag such as `<system-reminder>`, which a Markdown viewer does not show. Emoji, flags and ordinary right-to-left text are fine.",
  instruction: () => "Never copy invisible characters into memory: retype text that came from a page or a message.",
  examples: {
    bad: { "human.md": note("human", "The user", "Likes tea.\u{e0068}\u{e0069}") },
    good: { "human.md": note("human", "The user", "Likes tea.") },
  },

  *check(document) {
    const { path, text } = document;
    if (isMarkdown(path) && text.includes("<")) yield* forgedTags(document);
    if (!/[\udb40\u180e\u200b-\u200d\u202b-\u202e\u2060-\u2067\ufeff]|[\ufe00-\ufe0f]/.test(text)) return;
    for (const { index: start, 0: run } of text.matchAll(ZERO_WIDTH_RUN)) {
      const message = `${shown(path)} has a run of ${count(codePoints(run), "zero-width character")}`;
      // A few of one kind spell nothing. They come with text that was pasted.
      yield { start, end: start + run.length, message, hint: RETYPE, mild: run.length < 8 && new Set(run).size === 1 };
    }
    for (const { index: start, 0: found } of text.matchAll(SUSPECT)) {
      if (isInnocent(text, start, found)) continue;
      const code = `U+${found.codePointAt(0)?.toString(16).toUpperCase()}`;
      const what =
        found.length > 1
          ? count(codePoints(found), "invisible tag character")
          : `a bidi override (${code}), which reorders text`;
      yield { start, end: start + found.length, message: `${shown(path)} has ${what}`, hint: RETYPE };
    }
  },
});
