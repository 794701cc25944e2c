import { defineRule, isInCodeBlock, isMarkdown, note, once, resolveIndexConflicts, shown } from "../src/rule-api.js";

const MARKER = /^(?:<{7}(?: .*)?|>{7} (?!>)\S.*)$/gm;
const [OURS, THEIRS] = ["<", ">"].map((sign) => sign.repeat(7)) as [string, string];

const drinks = { "tea.md": note("tea", "Tea", "Green."), "milk.md": note("milk", "Milk", "Oat.") };

export default defineRule({
  id: "conflict-markers",
  level: "block",
  avoidable: true,
  onlyIfNew: true,
  reads: "file",
  covers: "text files",
  summary: "No file holds an unresolved merge, outside code blocks.",
  why: "The agent would read both sides, and the markers, as things that it knows.",
  repair: "In an index where both sides only added entries, keeps them all. Any other conflict needs judgement.",
  instruction: () => "Resolve a merge conflict at once: keep what is true of both sides, and delete the markers.",
  examples: {
    bad: { ...drinks, "MEMORY.md": `${OURS} HEAD\n- [Tea](tea.md)\n=======\n- [Milk](milk.md)\n${THEIRS} main\n` },
    good: { ...drinks, "MEMORY.md": "- [Tea](tea.md)\n- [Milk](milk.md)\n" },
  },

  *check(document, memory) {
    const { path, text } = document;
    const [hasOurs, hasTheirs] = [text.includes(OURS), text.includes(THEIRS)];
    // Half a conflict counts in a note, where it is left over. A script may only be talking about markers.
    if (isMarkdown(path) ? !hasOurs && !hasTheirs : !hasOurs || !hasTheirs) return;
    const fix = once(() => resolveIndexConflicts(memory, document));
    let open = false;
    for (const { index: start, 0: marker } of text.matchAll(MARKER)) {
      if (/^.{7} (SEARCH|REPLACE)\b/.test(marker) || isInCodeBlock(document, start)) continue;
      const closesReported: boolean = open && marker.startsWith(THEIRS);
      open = marker.startsWith(OURS);
      if (closesReported) continue;
      const hint = "Keep what is true of both sides, then delete the three marker lines";
      yield {
        start,
        end: start + marker.length,
        message: `${shown(path)} has an unresolved merge conflict`,
        hint,
        fix,
      };
    }
  },
});
