import {
  blankField,
  changeOf,
  contractFor,
  type Document,
  defineRule,
  type Edit,
  earlierField,
  type FieldContract,
  type Frontmatter,
  fieldContractOf,
  fieldFaults,
  frontmatterHint,
  isIndex,
  isSimpleYaml,
  linesNeedingQuotes,
  type Memory,
  nameOf,
  note,
  type Problem,
  parseYaml,
  quotedLine,
  repairFields,
  replace,
  shown,
  stemOf,
  yamlField,
} from "../src/rule-api.js";

function* lineByLine(memory: Memory, document: Document, contract: FieldContract): Generator<Problem> {
  const { path } = document;
  const faults = fieldFaults(document, contract);
  if (faults.length === 0) return;
  const fix = (): Edit[] => {
    const past = changeOf(memory);
    const origin = past?.originOf(path) ?? path;
    const isSame = origin === path || past?.certainRenameOf(origin) === path;
    return [replace(path, repairFields(document, contract, isSame ? past?.before.document(origin) : undefined))];
  };
  for (const fault of faults) yield { ...fault, path, message: `${shown(path)} ${fault.message}`, fix };
}

function* blanked(memory: Memory, document: Document, frontmatter: Frontmatter): Generator<Problem> {
  const { path, eol } = document;
  for (const key of ["name", "description"]) {
    const line = blankField(frontmatter, key);
    if (!line) continue;
    const { start, end } = line;
    // Claude Code drops the description's line when it blanks the name.
    const isDropped = key === "name" && yamlField(frontmatter, "description").length === 0;
    const fix = (): Edit[] | undefined => {
      const own = earlierField(memory, document, key);
      const dropped = isDropped ? earlierField(memory, document, "description") : undefined;
      const text = (own ?? line.text) + (dropped ? eol + dropped : "");
      return own || dropped ? [replace(path, { start, end, text })] : undefined;
    };
    const message = `${shown(path)} has an empty ${key}${isDropped ? " and no description" : ""}`;
    const more = isDropped ? ", and add a line description: that says what the note holds" : "";
    yield { path, start, end, key, message, hint: `Write a few words after ${key}: on the same line${more}`, fix };
  }
}

function* asYaml(memory: Memory, document: Document): Generator<Problem> {
  const { path, frontmatter } = document;
  if (!frontmatter?.hasFields) {
    const hint = frontmatterHint([
      `name: ${shown(stemOf(path))}`,
      "description: what this file holds",
      "type: project",
    ]);
    if (nameOf(path) !== "README.md")
      yield { path, message: `${shown(path)} has no frontmatter to be recalled by`, hint };
    return;
  }
  const { opening, closing, lines } = frontmatter;
  const whole = (message: string, hint: string): Problem => ({
    path,
    start: opening.start,
    end: opening.end,
    message: `${shown(path)} ${message}`,
    hint,
  });
  if (!closing) return yield whole("has frontmatter that is never closed", "Add a line --- after the last key");
  yield* blanked(memory, document, frontmatter);
  if (isSimpleYaml(frontmatter)) return;

  const unquoted = new Set(linesNeedingQuotes(frontmatter));
  if (!parseYaml(lines.map((line) => (unquoted.has(line) ? quotedLine(line) : line.text)))) {
    return yield whole("has frontmatter that is not valid YAML", 'Write each key once, on one line, as key: "value"');
  }
  for (const line of unquoted) {
    const { start, end, key, value } = line;
    const cut = /(^|\s)#/.test(value)
      ? 'ends at its "#", which starts a comment'
      : "is not read as the text that it is";
    const harm = parseYaml([`value: ${value}`]) ? cut : "is not valid YAML";
    yield {
      path,
      start,
      end,
      message: `as it is written, the ${shown(key)} of ${shown(path)} ${harm}`,
      hint: 'Put the value in double quotes, with a backslash before each " or \\ in it',
      fix: [replace(path, { start, end, text: quotedLine(line) })],
    };
  }
}

export default defineRule({
  id: "frontmatter",
  level: "block",
  avoidable: true,
  reads: "file",
  appliesTo: ({ frontmatter }) => frontmatter !== undefined,
  summary: "Each note starts with frontmatter that its harness can read.",
  why: "Letta reads it line by line: exactly name and description in v2; description, and perhaps limit and read_only, in v1. Claude Code reads it as YAML, which drops or cuts an unquoted value that holds a colon or a #.",
  repair:
    "Restores a value from the last commit or derives it, joins wrapped lines, and moves other keys into the body. For Claude Code it only adds quotes, and brings back a name or description that was blanked.",
  instruction({ layout }) {
    const fields = fieldContractOf(layout);
    if (!fields)
      return 'Start each note with YAML frontmatter: name, description and type. Put a value that holds ": " or " #" in double quotes.';
    const lines = ["---", ...fields.required.map((key) => `${key}: ...`), "---"].map((line) => `\`${line}\``);
    const which = fields.lenient ? "file under system/ and reference/" : "other .md file outside skills/";
    return `Start every ${which} with these lines: ${lines.join(", ")}. Keep each value on one line, and add no other key.`;
  },
  examples: {
    bad: { "human.md": "---\nname: human\ndescription: What I know\n  about the user\n---\nLikes tea.\n" },
    good: { "human.md": note("human", "What I know about the user", "Likes tea.") },
  },

  *check(document, memory) {
    const contract = contractFor(memory.layout, document.path);
    if (document.tooLarge) return;
    if (contract) yield* lineByLine(memory, document, contract);
    else if (memory.layout.frontmatter === "yaml" && !isIndex(document.path)) yield* asYaml(memory, document);
  },
});
