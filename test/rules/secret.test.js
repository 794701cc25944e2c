import { settings } from "../support/folder.js";
import { token } from "../support/random.js";
import { ruleTester } from "../support/rule-tester.js";

const plain = (files) => ({ layout: "plain", files });

ruleTester("secret", {
  valid: {
    "a binary file": plain({ "a.png": `\0${token()}` }),
    "a value that the person allows": plain({ ...settings({ notSecrets: [token()] }), "a.md": token() }),
    "an old secret in a file that is edited": {
      ...plain({ "a.md": `New.\n${token()}\n` }),
      before: { "a.md": token() },
    },
  },
  invalid: {
    "one in a script": {
      ...plain({ "skills/a/run.sh": `x=${token()}` }),
      findings: { "skills/a/run.sh:1": "GitHub token" },
    },
    "one in a file's name": { ...plain({ [`${token()}.png`]: "\0" }), findings: { "********.png:1": "the name of" } },
    "one in UTF-16": {
      ...plain({ "a.md": Buffer.from(`\ufeff${token()}`, "utf16le") }),
      findings: { "a.md:1": "GitHub token" },
    },
  },
});
