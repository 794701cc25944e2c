import { count, defineRule, digits, isIndex, listed, lossesIn, note, shown } from "../src/rule-api.js";

/** For more files than this, our own command is shorter than one that names them. */
const MAX_NAMED = 5;

const facts = "Works on compilers.\nPrefers short answers.\nLives by the sea, with two cats.";

export default defineRule({
  id: "rewrite",
  level: "warn",
  topic: "lost-text",
  summary:
    "A change keeps most of the text of each core file and daily note, and deletes neither ten notes nor a third of them.",
  why: "An agent that means to add one fact often writes the whole file anew. Text that moved to another file is not lost.",
  instruction: () => "Add to a file by editing it. Never write a whole file anew: that erases what it held.",
  examples: {
    before: { "human.md": note("human", "The user", facts) },
    bad: { "human.md": note("human", "The user", "Likes tea.") },
    good: { "human.md": note("human", "The user", `${facts}\nLikes tea.`) },
  },

  *review({ change }) {
    const losses = lossesIn(change, { findingsOnly: true });
    const restore = (paths: string[]): string => {
      const line = paths.length > MAX_NAMED ? change.after.command("restore") : change.restoreCommand(paths);
      return `If that was not meant, restore the old text, and then add what is new: ${line}`;
    };
    const gone = losses.filter(({ kind }) => kind === "mass").map(({ path }) => path);
    if (gone.length > 0) {
      const share = `${digits(gone.length)} of ${count(change.before.notes.length, "note")}`;
      yield {
        path: gone[0] as string,
        message: `this change deletes ${share}: ${listed(gone.map(shown))}`,
        hint: restore(gone),
        involves: gone,
      };
    }
    for (const { path, words, lost, kind } of losses) {
      // An index loses the lines of deleted notes, which is no second fault.
      if (kind === "mass" || (gone.length > 0 && isIndex(path))) continue;
      yield {
        path,
        message: `this change drops ${Math.floor((100 * lost) / words)}% of the text of ${shown(path)}: ${digits(lost)} of ${count(words, "word")}`,
        hint: restore([path]),
      };
    }
  },
});
