import {
  count,
  defineRule,
  digits,
  INDEX,
  isIndex,
  type Loss,
  listed,
  lossesIn,
  note,
  rulesOf,
  shown,
} from "../src/rule-api.js";

/** For more files than this, our own command is shorter than one that names them. */
const MAX_NAMED = 5;

/** To drop fewer is an ordinary correction. */
const MIN_WORDS = 8;

const facts = "Works on compilers.\nPrefers short answers.\nLives by the sea, with two cats.";

export default defineRule({
  id: "rewrite",
  level: "warn",
  topic: "lost-text",
  summary:
    "A change drops no facts by accident: it overwrites no note with other text, and does not delete many notes.",
  why: "An agent that means to add one fact often writes the whole file anew. Facts that moved to another note are not lost.",
  instruction: () => "Add to a file by editing it. Never write a whole file anew: that erases what it held.",
  examples: {
    before: { "human.md": note("human", "The user", facts) },
    bad: { "human.md": note("human", "The user", "Likes tea.") },
    good: { "human.md": note("human", "The user", `${facts}\nLikes tea.`) },
  },

  *review({ change }) {
    const { before, after } = change;
    const isStrict = rulesOf(after).some(({ rule, level }) => rule.topic === "lost-text" && level === "block");
    const wasUnlisted = (path: string): boolean =>
      !!before.document(INDEX)?.text.includes(path) && after.document(INDEX)?.text.includes(path) === false;
    // Unless its index line went too, a commit does not show that a deletion from the prompt was asked for.
    const isGrave = ({ path, removed, dropsMost, words }: Loss): boolean =>
      dropsMost &&
      words >= MIN_WORDS &&
      (after.isCore(path)
        ? (removed && !wasUnlisted(path)) || isStrict
        : isStrict && !!after.layout.isAppendOnly?.(path));
    const losses = lossesIn(change).filter((loss) => loss.sign() || isGrave(loss));
    const restore = (paths: string[]): string => {
      const line = paths.length > MAX_NAMED ? after.command("restore") : change.restoreCommand(paths);
      return `If that was not meant, restore the old text, and then add what is new: ${line}`;
    };
    const gone = losses.filter(({ sign }) => sign() === "mass").map(({ path }) => path);
    if (gone.length > 0) {
      const share = `${digits(gone.length)} of ${count(before.notes.length, "note")}`;
      yield {
        path: gone[0] as string,
        message: `this change deletes ${share}: ${listed(gone.map(shown))}`,
        hint: restore(gone),
        involves: gone,
      };
    }
    for (const { path, facts: dropped, sign, share } of losses) {
      // An index loses the lines of deleted notes, which is no second fault.
      if (sign() === "mass" || (gone.length > 0 && isIndex(path))) continue;
      const how = sign() === "stale" ? ", by going back to an older copy" : "";
      yield {
        path,
        message: `this change drops ${Math.ceil(100 * share)}% of the text of ${shown(path)}, in ${count(dropped.length, "fact")}${how}`,
        hint: restore([path]),
      };
    }
  },
});
