import {
  areVersions,
  count,
  type Document,
  defineRule,
  isLog,
  lineNumbersIn,
  type Memory,
  metadataIn,
  namesakeOfCopy,
  note,
  openFenceIn,
  originalOfCopy,
  type Problem,
  repeatedSectionIn,
  replace,
  type Span,
  shown,
  toolTagIn,
} from "../src/rule-api.js";

type Debris = Omit<Problem, "path">;

const at = ({ start, end }: Span, message: string, hint: string): Debris => ({ start, end, message, hint });

function* inText(document: Document, memory: Memory): Generator<Debris> {
  const tag = toolTagIn(document);
  if (tag)
    yield at(
      tag,
      `has the tool-call tag ${tag.text}`,
      "Delete the tags of the tool call, and keep the note's own text",
    );

  const numbered = lineNumbersIn(document);
  const unnumber = "Delete the number, and the mark after it, from the start of each line";
  if (numbered) yield at(numbered, "has the line numbers of a tool that reads files", unnumber);

  const fence = openFenceIn(document);
  const close = `Add a line ${fence?.text} where the code ends, or delete this line if it closes nothing`;
  if (fence) yield at(fence, "has a code fence that is never closed, so all that follows reads as code", close);

  // A daily note may be a transcript, but what is in every prompt should be facts alone.
  const metadata = memory.isCore(document.path) ? metadataIn(document) : undefined;
  if (metadata) {
    const [what, where] = [
      metadata.isScore ? "the scores of a search" : "a chat message's metadata",
      count(metadata.count, "place"),
    ];
    yield at(
      metadata,
      `has ${what}, in ${where}`,
      "Keep each fact that is worth keeping in plain words, and delete the rest",
    );
  }

  const section = repeatedSectionIn(document);
  if (!section || (isLog(memory, document.path) && /^(?:user|assistant|human):/im.test(document.text))) return;
  const fix =
    section.copies.length > 0 ? section.copies.map((copy) => replace(document.path, { ...copy, text: "" })) : undefined;
  yield {
    ...at(section, `has the section ${shown(section.text)} twice, word for word`, "Delete this second copy"),
    fix,
  };
}

function leftoverFile({ path, text }: Document, memory: Memory): Debris | undefined {
  const namesake = namesakeOfCopy(path);
  const other = namesake ? memory.document(namesake) : undefined;
  const original = originalOfCopy(path) ?? (other && areVersions(text, other.text) ? namesake : undefined);
  if (original) {
    const hint = memory.has(original)
      ? `Add what only it has to ${shown(original)}, then delete it`
      : `Rename it to ${shown(original)}`;
    return { message: "is a conflict copy that a sync or merge tool left", hint };
  }
  const { isAppendOnly } = memory.layout;
  if (path !== "BOOTSTRAP.md" || !isAppendOnly || !memory.markdownPaths.some(isAppendOnly)) return undefined;
  return { message: "is the script for a first run, but the daily notes show that this is over", hint: "Delete it" };
}

const tea =
  "## Tea\n\nShe drinks green tea in the morning and black tea after lunch, and never takes milk or sugar in either.";

export default defineRule({
  id: "debris",
  level: "warn",
  reads: "links",
  summary:
    "No note holds what a machine left behind: tool-call tags, a reader's line numbers, an unclosed fence or a section that was appended twice. Core memory holds no chat metadata or search scores. No note is a sync tool's conflict copy, or a leftover BOOTSTRAP.md.",
  why: "The agent reads debris as part of what it knows, and copies it into the next version.",
  repair: "Deletes the second copy of a section, where the two are the same to the letter.",
  instruction: () =>
    "Write only a note's own text: no tool-call tags, no line numbers from reading it, and no section twice. Close each code fence.",
  examples: {
    bad: { "human.md": note("human", "The user", `${tea}\n\n${tea}`) },
    good: { "human.md": note("human", "The user", tea) },
  },

  *check(document, memory) {
    const file = leftoverFile(document, memory);
    for (const debris of [...(file ? [file] : []), ...inText(document, memory)]) {
      yield { ...debris, message: `${shown(document.path)} ${debris.message}` };
    }
  },
});
