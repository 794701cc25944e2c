import { casesFor, ruleTester } from "../support/rule-tester.js";

const conflict = ["<".repeat(7), " HEAD\na\n=======\nb\n", ">".repeat(7), " main\n"].join("");
const plain = (text) => ({ layout: "plain", files: { "a.md": text } });

ruleTester("conflict-markers", {
  valid: casesFor([`~~~\n${conflict}~~~\n`, "Title\n=======\n"], plain),
  invalid: casesFor(
    [
      [conflict, 1],
      [conflict.replaceAll("\n", "\r\n"), 1],
      [`---\nname: a\n${conflict}---\n`, 3],
      [`a\n${">".repeat(7)} main\n`, 2],
      [`\`\`\`\n${conflict}\`\`\`\n${conflict}`, 8],
    ],
    (text, line) => ({ ...plain(text), findings: { [`a.md:${line}`]: "unresolved merge conflict" } }),
  ),
});
