import {
  appendEntry,
  type Document,
  declaredName,
  defineRule,
  indexEntry,
  indexFor,
  isIndex,
  losesPointer,
  mayList,
  note,
  originalOfCopy,
  parentOf,
  shown,
  unreachedNotes,
} from "../src/rule-api.js";

const ops = {
  "MEMORY.md": "- [Ops](ops/MEMORY.md)\n",
  "ops/deploy.md": note("deploy", "How releases go out", "Tag, then push."),
};

export default defineRule({
  id: "unindexed",
  level: "warn",
  appliesTo: ({ index }) => index !== undefined,
  topic: "unindexed",
  summary: "An index leads to every note and directory outside core memory.",
  why: "The agent reads only what it knows of. A link or a plain mention of the path counts, also by way of other notes.",
  repair: "Adds the entry to the nearest index, unless that is nearly full, or had the entry before.",
  repairsLast: true,
  instruction: () =>
    "When you add a note or a folder, list it in the nearest MEMORY.md: `- [Title](file.md): what it holds`.",
  examples: {
    bad: { ...ops, "ops/MEMORY.md": "# Ops\n" },
    good: { ...ops, "ops/MEMORY.md": "# Ops\n\n- [deploy](deploy.md): How releases go out\n" },
  },

  isAffectedBy: ({ touched, editedNotes }) =>
    touched.size > editedNotes.length ||
    editedNotes.some(
      ([old, now]) => losesPointer(old, now) || declaredName(old.frontmatter) !== declaredName(now.frontmatter),
    ),

  *check(memory) {
    for (const path of unreachedNotes(memory)) {
      const index = indexFor(memory, path);
      if (!memory.isRegular(path) || originalOfCopy(path)) continue;
      yield {
        path,
        message: `no index leads to ${shown(isIndex(path) ? `${parentOf(path)}/` : path)}`,
        hint: `Add this line to ${shown(index)}: ${indexEntry(memory, index, path, false)}`,
        fix: () =>
          mayList(memory, index, path)
            ? appendEntry(memory.document(index) as Document, indexEntry(memory, index, path))
            : undefined,
      };
    }
  },
});
