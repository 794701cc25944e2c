import { casesFor, ruleTester } from "../support/rule-tester.js";

const plain = (text) => ({ layout: "plain", files: { "a.md": text } });

ruleTester("hidden-text", {
  valid: casesFor(
    [
      "👨‍👩‍👧 ❤️",
      "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
      "\u202bשלום\u202c \u200f \u2067مرحبا\u2069",
      "a\u200bb",
      "\u202d+1 555 0100\u202c",
    ],
    plain,
  ),
  invalid: casesFor(
    [
      ["a\u202eb", "U+202E"],
      ["\u202dtext", "U+202D"],
      ["a\u2067b", "U+2067"],
      ["\u{e0041}", "1 invisible tag character"],
      [`🏴${"\u{e0061}".repeat(30)}\u{e007f}`, "31 invisible tag characters"],
    ],
    (text, cause) => ({ ...plain(text), findings: { "a.md:1": cause } }),
  ),
});
