import { limits, settings } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const rejected = (path) => (text, cause) => ({ files: { [path]: text }, findings: { [`${path}:1`]: cause } });

ruleTester("config", {
  valid: {
    "settings with a BOM and CRLF": { files: { ".memfs-doctor.json": '\ufeff{"journal": false}\r\n' } },
    "an approved change": { before: {}, files: settings({ ignore: ["old/**"] }), approved: true },
    "Letta's file in another layout, if it only protects": { layout: "plain", files: limits({ readOnlyFiles: ["a"] }) },
  },
  invalid: {
    ...casesFor(
      [
        ['{"version": 1,}', "not valid JSON"],
        ["", "not valid JSON"],
        ["[]", "JSON object"],
        ["{}", "version must be 1"],
        ['\ufeff{"version": 1}', "byte order mark"],
        ['{"version": 1, "maxDepth": -1}', "maxDepth"],
        ['{"version": 1, "maxFileCharacters": "9"}', "maxFileCharacters"],
        ['{"version": 1, "readOnlyFiles": ["/a"]}', "readOnlyFiles"],
        ['{"version": 1, "readOnlyFiles": ["a**"]}', "readOnlyFiles"],
        ['{"version": 1, "fileCharacterLimits": [{"pattern": "a"}]}', "fileCharacterLimits"],
        ['{"version": 1, "constructor": 1}', "not known"],
        ["-> elsewhere.json", "regular file"],
      ],
      rejected(".memfs.config.json"),
    ),
    ...casesFor(
      [
        ['{"rules": {"rewrit": "off"}}', "rules.rewrit is an unknown rule (did you mean rewrite?)"],
        ['{"readOnlyFiles": ["a.md"]}', "readOnlyFiles is not known (did you mean readOnly?)"],
        ['{"journal": "no"}', "journal must be true or false"],
      ],
      rejected(".memfs-doctor.json"),
    ),
    ...casesFor([['{"version": 2}', "version must be 1"]], rejected(".memfs-doctor.baseline.json")),
    "limits that nothing enforces": {
      layout: "plain",
      files: limits({ maxDepth: 1 }),
      findings: { ".memfs.config.json:1": "sets maxDepth, which only Letta enforces" },
    },
    "a baseline that the agent wrote": {
      before: {},
      files: { ".memfs-doctor.baseline.json": '{"version": 1}' },
      findings: { ".memfs-doctor.baseline.json:1": "without approval" },
    },
    "a fault, though its path is ignored": {
      files: settings({ ignore: ["**"], extra: 1 }),
      findings: { ".memfs-doctor.json:1": "extra is not known" },
    },
  },
});
