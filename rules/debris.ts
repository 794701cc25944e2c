import {
  type Document,
  defineRule,
  groupBy,
  isInCode,
  isLog,
  type Line,
  linesOf,
  type Memory,
  note,
  originalOfCopy,
  type Problem,
  shown,
} from "../src/rule-api.js";

type Debris = Omit<Problem, "path">;

const TOOL_TAG =
  /<\/?(?:\w+:)?(?:function_calls|function_results|tool_calls?|tool_use)>|<(?:\w+:)?(?:invoke|parameter) name="[^"\n]{0,80}">|<\/(?:\w+:)?(?:invoke|parameter|content)>|<\|tool_call\w*\|>/g;

/** As Claude Code, `cat -n` and others show a file: `12→`, `12` and a tab, or `12|`. */
const LINE_NUMBER = /^ {0,8}(\d{1,6})(?:→|\t|\|)/;
const MIN_NUMBERED = 3;
const FENCE = /^[\s>]*(`{3,}|~{3,})/;
const MIN_REPEATED_WORDS = 20;

function toolTag(document: Document): Debris | undefined {
  const { text } = document;
  for (const { index: start, 0: tag } of text.matchAll(TOOL_TAG)) {
    const end = start + tag.length;
    // In the middle of a sentence it is a subject, and with its opening tag it is XML of some kind.
    const standsApart = /^[\r\n]?$/.test(text.charAt(start - 1)) || /^\s*(?:$|[\r\n<])/.test(text.slice(end, end + 4));
    if (!standsApart || (tag === "</content>" && text.includes("<content")) || isInCode(document, start)) continue;
    return {
      start,
      end,
      message: `has the tool-call tag ${tag}`,
      hint: "Delete the tags of the tool call, and keep the note's own text",
    };
  }
  return undefined;
}

function lineNumbers(document: Document): Debris | undefined {
  if (!/^ {0,8}\d{1,6}[→\t|]/m.test(document.text)) return undefined;
  const numberOf = (line: Line | undefined): number => Number(LINE_NUMBER.exec(line?.text ?? "")?.[1]);
  const lines = [...linesOf(document.text)];
  const fences = document.markdown.codeBlocks.filter(({ start }) => FENCE.test(document.text.slice(start, start + 40)));
  // A table's rows are numbered too, but are neither padded nor hold the marks of Markdown.
  const isShown = ({ text }: Line): boolean => /^ *\d+→|^ +\d+\t|^ *\d+[\t|] ?(?:$|#+ |---|- )/.test(text);
  const first = lines.find((line, index) => {
    const run = lines.slice(index, index + MIN_NUMBERED);
    const isRun = run.length === MIN_NUMBERED && run.every((each, step) => numberOf(each) === numberOf(line) + step);
    return isRun && run.some(isShown) && !fences.some(({ start, end }) => start <= line.start && line.start < end);
  });
  const hint = "Delete the number, and the mark after it, from the start of each line";
  return (
    first && { start: first.start, end: first.end, message: "has the line numbers of a tool that reads files", hint }
  );
}

function openFence(document: Document): Debris | undefined {
  const { text, body } = document;
  const block = /```|~~~/.test(body) ? document.markdown.codeBlocks.at(-1) : undefined;
  const [first, ...rest] = block?.end === text.length ? [...linesOf(text, block.start)] : [];
  const fence = first && /^ {0,3}(`{3,}|~{3,})/.exec(first.text)?.[1];
  const last = rest.at(-1)?.text.trim() ?? "";
  if (!first || !fence || (last.startsWith(fence) && /^(.)\1*$/.test(last))) return undefined;
  return {
    start: first.start,
    end: first.end,
    message: "has a code fence that is never closed, so all that follows reads as code",
    hint: `Add a line ${fence} where the code ends, or delete this line if it closes nothing`,
  };
}

function repeatedSection(document: Document, memory: Memory): Debris | undefined {
  const { text, path } = document;
  const titles = text.match(/^#{1,6} .*/gm) ?? [];
  if (new Set(titles).size === titles.length || (isLog(memory, path) && /^(?:user|assistant|human):/im.test(text)))
    return undefined;
  const { headings } = document.markdown;
  const sections = headings.map(({ title, start }, index) => ({
    title,
    start,
    words:
      text
        .slice(start, headings[index + 1]?.start)
        .match(/[\p{sc=Han}]|[^\s\p{sc=Han}]+/gu)
        ?.filter((word) => word !== "---") ?? [],
  }));
  const long = sections.filter(
    ({ words }) => words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length >= MIN_REPEATED_WORDS,
  );
  const [, copy] = [...groupBy(long, ({ words }) => words.join(" ")).values()].find(({ length }) => length > 1) ?? [];
  const end = copy && linesOf(text, copy.start).next().value.end;
  return (
    copy && {
      start: copy.start,
      end,
      message: `has the section ${shown(copy.title)} twice, word for word`,
      hint: "Delete this second copy",
    }
  );
}

function leftoverFile({ path }: Document, memory: Memory): Debris | undefined {
  const original = originalOfCopy(path);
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

export default defineRule({
  id: "debris",
  level: "warn",
  reads: "links",
  summary:
    "No note holds what a machine left behind: tool-call tags, a reader's line numbers, an unclosed fence or a section that was appended twice. None is a sync tool's conflict copy, or a leftover BOOTSTRAP.md.",
  why: "The agent reads debris as part of what it knows, and copies it into the next version.",
  instruction: () =>
    "Write only a note's own text: no tool-call tags, no line numbers from reading it, and no section twice. Close each code fence.",
  examples: {
    bad: { "human.md": note("human", "The user", "Likes tea.\n</content>") },
    good: { "human.md": note("human", "The user", "Likes tea.") },
  },

  *check(document, memory) {
    for (const find of [leftoverFile, toolTag, lineNumbers, openFence, repeatedSection]) {
      const debris = find(document, memory);
      if (debris) yield { ...debris, message: `${shown(document.path)} ${debris.message}` };
    }
  },
});
