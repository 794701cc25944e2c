import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const text = note("human");
const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
const converted = (content, cause) => ({
  files: { "human.md": content },
  findings: { "human.md:1": cause },
  output: { "human.md": text },
});
const saying = (body) => ({ files: { "human.md": note("human", body) } });
const appended = (head, tail) => Buffer.concat([Buffer.from(head), Buffer.from(tail, "utf16le")]);
const inUtf16 = (path) => ({ bad: { [path]: utf16() }, good: { [path]: text } });

ruleTester("encoding", {
  valid: {
    "an index with a BOM and CRLF": { files: { "MEMORY.md": "\ufeff# M\r\n[n](notes/)\r\n" } },
    ...casesFor(["NÃO, AMANHÃ… „Fuß“, «\u00a0café\u00a0», CAFÉ’s", "We saw `cafÃ©` and `\ufffd`."], saying),
  },
  invalid: {
    "a BOM": converted(`\ufeff${text}`, "byte order mark"),
    CRLF: converted(text.replaceAll("\n", "\r\n"), "CRLF"),
    CR: converted(text.replaceAll("\n", "\r"), "CR line ends"),
    "UTF-16": converted(utf16(), "UTF-16"),
    "big-endian UTF-16": converted(utf16().swap16(), "UTF-16"),
    "UTF-16 without a BOM": converted(utf16().subarray(2), "UTF-16"),
    "big-endian UTF-16 without a BOM": converted(utf16().subarray(2).swap16(), "UTF-16"),
    "UTF-8 after UTF-16": {
      files: { "human.md": Buffer.concat([utf16(), Buffer.from("Likes tea\n")]) },
      findings: { "human.md:1": "goes on as something else" },
    },
    "UTF-16 after UTF-8": {
      files: { "human.md": appended(text, "Likes tea.\r\n") },
      findings: { "human.md:6": "UTF-16 text inside UTF-8" },
      output: { "human.md": `${text}Likes tea.\r\n` },
    },
    "the same with letters that dropping NULs would garble": {
      files: { "human.md": appended(text, "Likes чай.\r\n") },
      findings: { "human.md:6": "UTF-16 text inside UTF-8" },
    },
    ...casesFor(
      [
        ["a\0b", "NUL"],
        ["caf\ufffd", "U+FFFD"],
        ["cafÃ©", "cp1252"],
        ["itâ€™s", "cp1252"],
        ["Ñ‡Ð°Ð¹", "cp1252"],
      ],
      (body, cause) => ({ ...saying(body), findings: { "human.md:5": cause } }),
    ),
    "Latin-1": {
      files: { "human.md": Buffer.from(note("human", "café"), "latin1") },
      findings: { "human.md:5": "not UTF-8" },
    },
  },
  examples: {
    "letta-v1": inUtf16("system/a.md"),
    ...Object.fromEntries(
      ["claude", "gemini", "openclaw", "codex", "hermes", "qwen", "claw"].map((name) => [name, inUtf16("a.md")]),
    ),
  },
});
