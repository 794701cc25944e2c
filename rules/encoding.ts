import {
  contractFor,
  type Document,
  defineRule,
  holdsUtf16,
  isInCode,
  type Memory,
  mojibakeIn,
  note,
  type Problem,
  shown,
  withoutUtf16,
} from "../src/rule-api.js";

/** Letta takes a carriage return as part of its line, which matters for `---` and for blank lines. */
function hasRejectedLineEnds(memory: Memory, document: Document): boolean {
  const { text, frontmatter } = document;
  if (!frontmatter?.hasFields || !text.slice(0, frontmatter.end).includes("\r")) return false;
  const bare = [frontmatter.opening, frontmatter.closing, ...frontmatter.lines.filter((line) => !line.text)];
  return bare.some((line) => line && text[line.end] === "\r") && !memory.crlfIsLocal(document);
}

function nulProblem({ path, text, encoding, lossless }: Document): Omit<Problem, "path"> {
  const start = text.indexOf("\0");
  const place = { start, end: start + 1, key: "" };
  if (encoding !== "utf-8" || !holdsUtf16(text)) {
    return {
      ...place,
      message: "has a NUL character, so tools take it for binary",
      hint: "Retype this line without it",
    };
  }
  const converted = lossless ? withoutUtf16(text) : undefined;
  return {
    ...place,
    message: "has UTF-16 text inside UTF-8, with a NUL beside each letter",
    hint: "Retype the lines that have NULs. In PowerShell, append with Add-Content -Encoding utf8, not with >>",
    fix: converted === undefined ? undefined : [{ kind: "convert", path, text: converted }],
  };
}

/** Damage that was done before the file was saved. A note may quote such text as code. */
function* earlierDamage(document: Document): Generator<Omit<Problem, "path">> {
  const { text } = document;
  if (!/[\xc2-\xf0\ufffd]/.test(text) || !document.lossless) return;
  for (const { index: start } of text.matchAll(/\ufffd+/g)) {
    if (isInCode(document, start)) continue;
    const hint = "Retype the words that show \ufffd";
    yield { start, end: start + 1, message: "has U+FFFD, which stands where a character was lost", hint };
    break;
  }
  for (const { start, end, text: meant } of mojibakeIn(text)) {
    if (isInCode(document, start)) continue;
    const hint = `Write ${shown(meant)} for ${shown(text.slice(start, end))}, and mend the other such letters in the file`;
    return yield { start, end, key: "cp1252", message: "has UTF-8 that was read as cp1252", hint };
  }
}

function problemIn(memory: Memory, document: Document): Omit<Problem, "path"> | undefined {
  const { path, text, encoding, bom, frontmatter } = document;
  if (!path.isWellFormed()) return { message: "has a name that is not UTF-8", hint: "Rename the file" };
  if (document.tooLarge) return undefined;
  if (text.includes("\0")) return nulProblem(document);
  if (!document.lossless && encoding !== "utf-8") {
    return {
      message: "starts as UTF-16, and goes on as something else",
      hint: "Retype the file, and save it as UTF-8",
    };
  }
  if (!document.lossless) {
    const start = Math.max(0, text.indexOf("\ufffd"));
    const hint = "Save the file as UTF-8, or retype each character that shows as \ufffd";
    return { start, end: start + 1, key: "", message: "has bytes that are not UTF-8", hint };
  }
  const strict = contractFor(memory.layout, path) && frontmatter;
  const lineEnds = strict && hasRejectedLineEnds(memory, document);
  const causes = [
    encoding !== "utf-8" && "is UTF-16",
    encoding === "utf-8" && strict && bom && "starts with a byte order mark (BOM)",
    lineEnds && `has ${text.includes("\r\n") ? "CRLF" : "CR"} line ends`,
  ].filter(Boolean);
  if (causes.length === 0) return undefined;
  return {
    message: `${causes.join(" and ")}, so the harness cannot read its ${encoding === "utf-8" ? "frontmatter" : "text"}`,
    hint: "Save the file as UTF-8 without a BOM, with LF line ends",
    fix: [{ kind: "convert", path, text: lineEnds ? text.replace(/\r\n?/g, "\n") : text }],
  };
}

export default defineRule({
  id: "encoding",
  level: "block",
  avoidable: true,
  reads: "file",
  summary: "Notes are undamaged UTF-8 and, where Letta reads their frontmatter, have no BOM and LF line ends.",
  why: "Letta reports a BOM or CRLF as missing frontmatter, which hides the cause. Other encodings reach the model as noise. CRLF that git converts on commit is fine. A lost character (U+FFFD), or UTF-8 that was read as cp1252 (`cafÃ©`), is only a warning.",
  repair: "Converts the file when its encoding is certain: a BOM, CRLF or UTF-16.",
  instruction: () => "Write files as UTF-8 with LF line ends.",
  examples: {
    bad: { "human.md": note("human", "The user", "Likes tea.").replaceAll("\n", "\r\n") },
    good: { "human.md": note("human", "The user", "Likes tea.") },
  },

  *check(document, memory) {
    const { path } = document;
    const problem = problemIn(memory, document);
    if (problem) yield { ...problem, message: `${shown(path)} ${problem.message}`, mild: !memory.isGoverned(path) };
    for (const each of earlierDamage(document))
      yield { ...each, message: `${shown(path)} ${each.message}`, mild: true };
  },
});
