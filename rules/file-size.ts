import {
  codePoints,
  contractFor,
  type Document,
  defineRule,
  digits,
  fieldValue,
  largestSections,
  MAX_FILE_BYTES,
  note,
  overLimit,
  type Problem,
  shown,
  unquoted,
} from "../src/rule-api.js";

function splitHint(document: Document): string {
  const sections = largestSections(document);
  return `Move part of it into a new note, and list that in the index${sections && `. Its largest sections: ${sections}`}`;
}

/** A v1 file can state a limit for its own body, which nothing enforces. */
function* overOwnLimit(document: Document): Generator<Problem> {
  const { path, frontmatter, body } = document;
  const limit = Number(unquoted(fieldValue(frontmatter, "limit") ?? ""));
  const characters = limit > 0 ? codePoints(body.replaceAll("\r\n", "\n").trim()) : 0;
  if (limit > 0 && characters > limit) {
    const message = `the body of ${shown(path)} has ${overLimit(characters, limit)} in its frontmatter`;
    yield { path, key: "own", message, hint: splitHint(document), mild: true };
  }
}

const limits = { ".memfs.config.json": '{ "version": 1, "maxFileCharacters": 60 }\n' };

export default defineRule({
  id: "file-size",
  level: "block",
  reads: "file",
  covers: "text files",
  topic: "file-size",
  summary: "No note is over its character limit (20,000 by default in v2), and no text file is too large to scan.",
  why: "Letta's server refuses a push with a larger file. A text file over 8 MiB cannot be checked for secrets. A v1 file that outgrows the limit in its own frontmatter gets a warning.",
  instruction({ limits: { maxFileCharacters, fileCharacterLimits = [] } }) {
    const sizes = fileCharacterLimits.map(
      ({ pattern, maxCharacters }) => `${shown(pattern)}: ${maxCharacters ? digits(maxCharacters) : "no limit"}`,
    );
    if (maxFileCharacters) sizes.push(`${sizes.length > 0 ? "any other note: " : ""}${digits(maxFileCharacters)}`);
    return sizes.length > 0
      ? `Split a note before it passes its limit in characters (${sizes.join("; ")}).`
      : undefined;
  },
  examples: {
    bad: { ...limits, "human.md": note("human", "The user", "Likes green tea, black tea and white tea.") },
    good: { ...limits, "human.md": note("human", "The user", "Likes all tea.") },
  },

  *check(document, memory) {
    const { path, size } = document;
    const limit = memory.limits.characterLimit(path);
    if (document.tooLarge) {
      const message = `${shown(path)} has ${digits(size)} bytes, too large to scan: the limit is ${digits(MAX_FILE_BYTES)}`;
      yield { message, hint: "Split it into smaller files, or keep it outside the memory" };
    } else if (limit && size > limit && memory.characters(document) > limit) {
      yield {
        message: `${shown(path)} has ${overLimit(memory.characters(document), limit)}`,
        hint: splitHint(document),
      };
    } else if (contractFor(memory.layout, path)?.optional.includes("limit")) yield* overOwnLimit(document);
  },
});
