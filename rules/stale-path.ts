import { defineRule, listed, type StalePath, shown, stalePaths, unique } from "../src/rule-api.js";

const MAX_LISTED = 5;

function hintFor(stale: readonly StalePath[]): string {
  const moves = unique(stale.flatMap(({ cited, movedTo }) => (movedTo ? `${shown(cited)} to ${shown(movedTo)}` : [])));
  const steps = [
    moves.length > 0 && `Change ${listed(moves, MAX_LISTED)}`,
    stale.some(({ movedTo }) => !movedTo) &&
      `Look at the project as it is now, then correct or remove ${moves.length > 0 ? "the rest" : "what the note says"}`,
  ];
  return steps.filter(Boolean).join(". ");
}

export default defineRule({
  id: "stale-path",
  level: "warn",
  slow: true,
  summary:
    "No note cites, in backticks, a path that the project had when the line was written and has since deleted or renamed.",
  why: "The agent trusts its memory over the files. The project is the repository around the memory, or the one that its harness keeps it for. Logs, archives and dated notes are left out, since they tell how things were.",
  instruction: () => "When you delete or rename a file of the project, correct the notes that name it.",

  *check(memory) {
    for (const [path, stale] of stalePaths(memory)) {
      const [{ start, end }] = stale as [StalePath];
      const cited = unique(stale.map((each) => each.cited));
      const message = `${shown(path)} cites ${listed(cited.map(shown), MAX_LISTED)}, which the project has since deleted or renamed`;
      yield { path, start, end, key: cited.join(), message, hint: hintFor(stale) };
    }
  },
});
