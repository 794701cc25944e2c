import { limits, settings } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const locked = { "locked/a.txt": "a" };
const changes = [
  ["created", { "locked/b.txt": "new" }],
  ["changed", { "locked/a.txt": "changed" }],
  ["removed", { "locked/a.txt": null }],
];
const under = (name, protection, layout) =>
  changes.map(([verb, files]) => [
    `a file ${verb}, under ${name} in ${layout}`,
    {
      layout,
      before: { ...locked, ...protection },
      files,
      findings: { [`${Object.keys(files)[0]}:1`]: `was ${verb}` },
    },
  ]);

ruleTester("read-only", {
  valid: {
    "a file beside a protected one": {
      before: { ...locked, ...settings({ readOnly: ["locked/**"] }) },
      files: { "b.txt": "" },
    },
  },
  invalid: {
    ...Object.fromEntries([
      ...under("readOnlyFiles", limits({ readOnlyFiles: ["locked/**"] }), "letta"),
      ...under("readOnlyFiles", limits({ readOnlyFiles: ["locked/**"] }), "openclaw"),
      ...under("readOnly", settings({ readOnly: ["locked/**"] }), "letta"),
      ...under("readOnly and ignore", settings({ readOnly: ["locked/**"], ignore: ["locked/**"] }), "plain"),
    ]),
    "a range that lifts the protection and edits the file": {
      layout: "plain",
      asCommit: false,
      before: { ...locked, ...settings({ readOnly: ["locked/**"] }) },
      files: { "locked/a.txt": "b", ...settings({ rules: { "read-only": "off" } }) },
      findings: { "locked/a.txt:1": "was changed", "config .memfs-doctor.json:1": "was changed" },
    },
  },
});
