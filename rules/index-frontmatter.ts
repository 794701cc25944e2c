import {
  type Document,
  defineRule,
  type Frontmatter,
  fieldContractOf,
  isIndex,
  type Replacement,
  replace,
  shown,
} from "../src/rule-api.js";

/** Drops the `---` lines and keeps all that stood between them. */
function asBodyText({ text, eol }: Document, { opening, closing, hasFields }: Frontmatter): Replacement {
  if (!closing || !hasFields) return { start: 0, end: opening.next, text: "" };
  const inner = text.slice(opening.next, closing.start);
  const gap = inner && /^[^\r\n]/.test(text.charAt(closing.next)) ? eol : "";
  return { start: 0, end: closing.next, text: inner + gap };
}

export default defineRule({
  id: "index-frontmatter",
  level: "block",
  avoidable: true,
  reads: "file",
  appliesTo: (layout) => fieldContractOf(layout)?.lenient === false,
  summary: "No MEMORY.md has frontmatter.",
  why: "Letta tells an index from a note by this, and rejects an index whose first line is ---.",
  repair: "Turns the frontmatter into body text.",
  instruction: () => "A MEMORY.md never has frontmatter: its first line is not ---.",
  examples: {
    bad: { "MEMORY.md": "---\ndescription: Where things are\n---\n# Memory\n" },
    good: { "MEMORY.md": "description: Where things are\n\n# Memory\n" },
  },

  *check(document, memory) {
    const { path, text, frontmatter, bom } = document;
    if (!frontmatter || !isIndex(path) || !memory.isGoverned(path)) return;
    const { opening, closing, hasFields } = frontmatter;
    const lettaSeesIt = !bom && (memory.crlfIsLocal(document) ? /^---\r?\n/ : /^---(\n|$)/).test(text);
    if (!lettaSeesIt && !(closing && hasFields)) return;
    yield {
      start: opening.start,
      end: opening.end,
      message: `${shown(path)} starts with ---, but an index has no frontmatter`,
      hint: closing && hasFields ? "Delete both --- lines, and keep the text between them" : "Delete this line",
      mild: !lettaSeesIt,
      fix: [replace(path, asBodyText(document, frontmatter))],
    };
  },
});
