// Ways to open a note, right and wrong. None says which it is: the two hooks decide that.

const block = (...lines) => `---\n${lines.map((line) => `${line}\n`).join("")}---\n`;

/** Lines that can stand where `description: ...` does. */
const DESCRIPTIONS = [
  "description: Rules: never push",
  "description:tight",
  "description :  padded  ",
  "  description: indented",
  "\tdescription: after a tab",
  "description:\ttab",
  "description:\t",
  "description: \u00a0",
  'description: "quoted"',
  'description: "unclosed',
  "description: [a, b]",
  "description: C# # and more",
  "description: 記憶 😀",
  "description: ends in a return\r",
  "description: null",
  "description: >",
  "description: |\n  a block",
  "description: wrapped\n  over two lines",
  "description: wrapped\nwithout an indent",
  "description:\n  on the next line",
  "description:",
  'description: ""',
  "description: ''",
  'description: " "',
  "description",
  "Description: capital",
  "des cription: split",
  '"description": quoted key',
  "description: once\ndescription: twice",
  "description: once\ndescription:",
];

const EXTRA_LINES = [
  ...["", " ", "\t", "# a comment", "  # a comment", "- item", "...", ": no key"],
  ...["type: user", "name: again", "tags:\n  - tea", "limit: 2000", "limit: many", "limit:"],
  ...["read_only: true", "read_only: false", "read_only:", "read_only : true", "  read_only: true"],
];

/** Each takes a sound header. */
const FRAMES = [
  () => "",
  () => "---\n---\n",
  () => "---\n",
  (header) => `\n${header}`,
  (header) => ` ${header}`,
  (header) => `\ufeff${header}`,
  (header) => header.replaceAll("\n", "\r\n"),
  (header) => header.replace(/\n$/, "\r\n"),
  (header) => header.replace(/---\n$/, ""),
  (header) => header.replace(/---\n$/, "--- \n"),
  (header) => header.replace(/---\n$/, "----\n"),
  (header) => header.replace(/---\n$/, "...\n"),
  (header) => header.replace("---", "--- "),
  (header) => header.replace("---", "---yaml"),
  (header) => header.replaceAll("---", "+++"),
  (header) => header.replace(/^name:.*\n/m, ""),
  (header) => header.replace(/^description:.*\n/m, ""),
  (header) => `${header}\n---\n`,
  (header) => header + header,
];

/** `keys` are the lines that the layout wants beside the description. */
export const soundHeader = (keys) => block(...keys, "description: A note");

export const allHeaders = (keys) => [
  ...DESCRIPTIONS.map((line) => block(...keys, line)),
  ...EXTRA_LINES.map((line) => block(...keys, "description: A note", line)),
  ...FRAMES.map((frame) => frame(soundHeader(keys))),
];

export function anyHeader({ pick, chance }, keys) {
  const shuffled = (lines) => block(...(chance(0.5) ? lines : lines.toReversed()));
  return pick([
    () => shuffled([...keys, pick(DESCRIPTIONS)]),
    () => shuffled([...keys, pick(DESCRIPTIONS)]),
    () => shuffled([...keys, "description: A note", pick(EXTRA_LINES)]),
    () => pick(FRAMES)(soundHeader(keys)),
  ])();
}
