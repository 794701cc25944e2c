import { countWhile, type Document, defineRule, isMarkdown, note, shown } from "../src/rule-api.js";

const MARKER = /^(?:<{7}(?: .*)?|>{7} (?!>)\S.*)$/gm;
const [OURS, THEIRS] = ["<", ">"].map((sign) => sign.repeat(7)) as [string, string];

function isQuoted(document: Document, offset: number): boolean {
  if (!isMarkdown(document.path)) return false;
  const { codeBlocks } = document.markdown;
  return offset < (codeBlocks[countWhile(codeBlocks, ({ start }) => start <= offset) - 1]?.end ?? 0);
}

export default defineRule({
  id: "conflict-markers",
  level: "block",
  avoidable: true,
  onlyIfNew: true,
  reads: "file",
  covers: "text files",
  summary: "No file holds an unresolved merge, outside code blocks.",
  why: "The agent would read both sides, and the markers, as things that it knows.",
  instruction: () =>
    "Resolve a merge conflict before you commit: keep what is true of both sides, and delete the markers.",
  examples: {
    bad: { "human.md": note("human", "The user", `${OURS} HEAD\nLikes tea.\n=======\nLikes coffee.\n${THEIRS} main`) },
    good: { "human.md": note("human", "The user", "Likes tea and coffee.") },
  },

  *check(document) {
    const { path, text } = document;
    const [hasOurs, hasTheirs] = [text.includes(OURS), text.includes(THEIRS)];
    // Half a conflict counts in a note, where it is left over. A script may only be talking about markers.
    if (isMarkdown(path) ? !hasOurs && !hasTheirs : !hasOurs || !hasTheirs) return;
    let open = false;
    for (const { index: start, 0: marker } of text.matchAll(MARKER)) {
      if (/^.{7} (SEARCH|REPLACE)\b/.test(marker) || isQuoted(document, start)) continue;
      const closesReported: boolean = open && marker.startsWith(THEIRS);
      open = marker.startsWith(OURS);
      if (closesReported) continue;
      const hint = "Keep what is true of both sides, then delete the three marker lines";
      yield { start, end: start + marker.length, message: `${shown(path)} has an unresolved merge conflict`, hint };
    }
  },
});
