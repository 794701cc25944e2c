import { count, defineRule, digits, isMarkdown, isMostlyLost, listed, lossIn, note, shown } from "../src/rule-api.js";

/** Below these, replacing everything is an ordinary correction. */
const MIN_WORDS = 8;
const MIN_FILES = 3;

const MAX_NAMED = 5;

const facts = "Works on compilers.\nPrefers short answers.\nLives by the sea, with two cats.";

export default defineRule({
  id: "rewrite",
  level: "warn",
  topic: "lost-text",
  summary: "A change keeps most of each core file's text, and most of the files.",
  why: "An agent that means to add one fact often writes the whole file anew. Text that moved to another file is not lost.",
  instruction: () => "Add to a file by editing it. Never write a whole file anew: that erases what it held.",
  examples: {
    before: { "human.md": note("human", "The user", facts) },
    bad: { "human.md": note("human", "The user", "Likes tea.") },
    good: { "human.md": note("human", "The user", `${facts}\nLikes tea.`) },
  },

  *review({ change }) {
    const { before, after } = change;
    const removed = change.removed.filter(isMarkdown).sort();
    const isMost = ({ length }: string[]): boolean => length >= MIN_FILES && length * 2 > before.markdownPaths.length;
    const gone = isMost(removed)
      ? before
          .documents(removed)
          .map(({ path }) => path)
          .filter((path) => isMostlyLost(change, path))
      : [];
    const restore = (paths: string[]): string =>
      `If that was not meant, restore the old text, and then add what is new: ${change.restoreCommand(paths)}`;
    if (isMost(gone)) {
      const share = `${digits(gone.length)} of ${count(before.markdownPaths.length, "note")}`;
      return yield {
        path: gone[0] as string,
        message: `this change deletes ${share}: ${listed(gone.map(shown))}`,
        hint:
          gone.length > MAX_NAMED
            ? `${restore(gone.slice(0, MAX_NAMED))} (and likewise for the others)`
            : restore(gone),
        involves: gone,
      };
    }
    for (const path of [...change.modified, ...removed].filter(after.isCore)) {
      if (!isMostlyLost(change, path)) continue;
      const { words, lost } = lossIn(change, path);
      if (lost < MIN_WORDS) continue;
      yield {
        path,
        message: `this change drops ${Math.floor((100 * lost) / words)}% of the text of ${shown(path)}: ${digits(lost)} of ${count(words, "word")}`,
        hint: restore([path]),
      };
    }
  },
});
