import { ruleTester } from "../support/rule-tester.js";

const plain = (...paths) => ({ layout: "plain", files: Object.fromEntries(paths.map((path) => [path, ""])) });

ruleTester("name-collision", {
  valid: { "a file beside a folder of its name": plain("a.md", "a/x.md") },
  invalid: {
    "two Unicode forms": { ...plain("caf\u00e9.md", "cafe\u0301.md"), findings: { "caf\u00e9.md:1": "Unicode form" } },
    "the newer of two folders": {
      ...plain("Notes/b.md"),
      before: { "notes/a.md": "" },
      findings: { "Notes:1": "from notes" },
    },
    "two folders, once": { ...plain("A/x.md", "a/x.md", "a/y.md"), findings: { "a:1": "only in case" } },
  },
});
