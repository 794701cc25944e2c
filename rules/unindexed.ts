import {
  type Document,
  declaredName,
  defineRule,
  type Edit,
  indexEntry,
  indexFor,
  isIndex,
  losesPointer,
  note,
  oncePer,
  parentOf,
  parseMarkdown,
  replace,
  scanLinkSites,
  shown,
  unreached,
} from "../src/rule-api.js";

/** What must come before a new list item at the end. Absent if the item would land in open code or an open comment. */
const separatorFor = oncePer(({ text, eol, bodyStart }: Document): string | undefined => {
  const ended = text === "" || text.endsWith(eol);
  const lines = ended ? text.slice(0, -eol.length) : text;
  const separator = (ended ? "" : eol) + (/^$|^- /.test(lines.slice(lines.lastIndexOf(eol) + 1).trim()) ? "" : eol);
  if (!/```|~~~|</.test(text)) return separator;
  const trial = `${text}${separator}- [x](x.md)`;
  return parseMarkdown(trial, bodyStart, scanLinkSites(trial, text.length)).links.length > 0 ? separator : undefined;
});

function append(index: Document, entry: string): Edit[] | undefined {
  const separator = separatorFor(index);
  const atEnd = (text: string): Edit => replace(index.path, { start: index.text.length, end: index.text.length, text });
  // Equal edits are applied once, so several entries share one separator.
  return separator === undefined ? undefined : [atEnd(separator), atEnd(entry + index.eol)];
}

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
  repair: "Adds the entry to the nearest index, if there is room.",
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
    for (const path of unreached(memory, memory.markdownPaths)) {
      const index = indexFor(memory, path);
      if (!memory.isRegular(path)) continue;
      yield {
        path,
        message: `no index leads to ${shown(isIndex(path) ? `${parentOf(path)}/` : path)}`,
        hint: `Add this line to ${shown(index)}: ${indexEntry(memory, index, path, false)}`,
        fix: () => append(memory.document(index) as Document, indexEntry(memory, index, path)),
      };
    }
  },
});
