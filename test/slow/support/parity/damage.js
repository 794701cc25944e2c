// Damage to a v2 memory that Letta refuses and `fix` promises to repair. Each returns the files to write.

const edit = (change) => (path, files) => ({ [path]: change(files[path]) });
const inHeader = (line) => edit((text) => text.replace("\n---\n", `\n${line}\n---\n`));

/** Each takes the path of a note, and all the files. */
export const NOTE_DAMAGE = [
  edit((text) => text.replace(/^---\n.*?\n---\n/s, "")),
  edit((text) => text.replace("\n---\n", "\n\n")),
  edit((text) => text.replace(/^name:.*\n/m, "")),
  edit((text) => text.replace(/^description:.*/m, 'description: ""')),
  edit((text) => text.replace(/^description:.*/m, "description: >\n  Folded over\n  two lines")),
  edit((text) => text.replace("description:", "Description:")),
  edit((text) => text.replaceAll("---", "--- ")),
  edit((text) => text.replaceAll("\n", "\r\n")),
  edit((text) => `\n${text}`),
  edit((text) => `\ufeff${text}`),
  edit((text) => Buffer.from(`\ufeff${text}`, "utf16le")),
  inHeader("  and a wrapped line"),
  inHeader("tags:\n  - tea\n  - sea"),
  inHeader("# a comment"),
  inHeader("name: again"),
];

export const TREE_DAMAGE = [
  { "MEMORY.md": null },
  { "notes/MEMORY.md": null },
  { "notes/deep/MEMORY.md": null },
  { "MEMORY.md": "---\nname: index\ndescription: The index\n---\n# Memory\n" },
  { "notes/MEMORY.md": "---\ndescription: Notes\n---\n- [Tea](tea.md)\n" },
  { "fresh/er/new note.md": "# New\n\nNo frontmatter, and no index.\n" },
  { "empty.md": "" },
  { "skills/flat.md": "---\nname: flat\ndescription: A flat skill\n---\nDo it.\n" },
  { "skills/bare.md": "Do it.\n" },
];
