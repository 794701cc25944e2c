import {
  defineRule,
  digits,
  fileGauge,
  MAX_FILE_BYTES,
  makeRoom,
  note,
  overLimit,
  ownGauge,
  shown,
} from "../src/rule-api.js";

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
    if (document.tooLarge) {
      const message = `${shown(path)} has ${digits(size)} bytes, too large to scan: the limit is ${digits(MAX_FILE_BYTES)}`;
      return yield { message, hint: "Split it into smaller files, or keep it outside the memory" };
    }
    // No file has more characters than bytes, which spares counting them.
    const file = size > (memory.limits.characterLimit(path) ?? size) ? fileGauge(memory, document) : undefined;
    const own = ownGauge(memory, document);
    if (file && file.used > file.cap) {
      yield { message: `${shown(path)} has ${overLimit(file.used, file.cap)}`, hint: makeRoom(memory, path) };
    } else if (own && own.used > own.cap) {
      const message = `the body of ${shown(path)} has ${overLimit(own.used, own.cap)} in its frontmatter`;
      yield { key: "own", message, hint: makeRoom(memory, path), mild: true };
    }
  },
});
