import { note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const text = note("human");
const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
const converted = (content, cause) => ({
  files: { "human.md": content },
  findings: { "human.md:1": cause },
  output: { "human.md": text },
});
const inUtf16 = (path) => ({ bad: { [path]: utf16() }, good: { [path]: text } });

ruleTester("encoding", {
  valid: { "an index with a BOM and CRLF": { files: { "MEMORY.md": "\ufeff# M\r\n[n](notes/)\r\n" } } },
  invalid: {
    "a BOM": converted(`\ufeff${text}`, "byte order mark"),
    CRLF: converted(text.replaceAll("\n", "\r\n"), "CRLF"),
    CR: converted(text.replaceAll("\n", "\r"), "CR line ends"),
    "UTF-16": converted(utf16(), "UTF-16"),
    "big-endian UTF-16": converted(utf16().swap16(), "UTF-16"),
    "Latin-1": {
      files: { "human.md": Buffer.from(note("human", "café"), "latin1") },
      findings: { "human.md:5": "not UTF-8" },
    },
  },
  examples: {
    "letta-v1": inUtf16("system/a.md"),
    ...Object.fromEntries(["claude", "gemini", "openclaw", "codex", "hermes"].map((name) => [name, inUtf16("a.md")])),
  },
});
