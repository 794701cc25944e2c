import { ALL_LAYOUTS } from "../src/layouts/index.js";
import { defineRule, note } from "../src/memory/rule.js";
import { findSecrets } from "../src/secrets/scan.js";
import { withoutExtension } from "../src/util/paths.js";
import { shown } from "../src/util/text.js";

const ROTATE = "If it is already committed, tell the person to rotate it";

const article = (kind: string): string => (/^([aeioAEIO]|[FHLMNRSX][A-Z]|npm)/.test(kind) ? "an" : "a");

// Put together here, so that this file holds nothing that a scanner would take for a password.
const madeUp = ["Tr0ub", "4dor", "&3x"].join("");

export default defineRule({
  id: "secret",
  level: "block",
  layouts: ALL_LAYOUTS,
  onlyIfNew: true,
  summary: "No text file, and no file name, holds a credential.",
  why: "Memory is sent to a model provider on every turn, and pushed to remotes. A committed secret stays in the history.",
  instruction: () =>
    "Never store a password, token or key. Store where it is kept: the name of an environment variable, or a vault entry.",
  examples: {
    bad: { "db.md": note("db", "The database", `Connect with postgres://app:${madeUp}@db.internal/app`) },
    good: { "db.md": note("db", "The database", "Connect with the address in $DATABASE_URL") },
  },

  *check({ memory: { settings }, scope }) {
    for (const { path, text, secrets } of scope.documents) {
      for (const { kind, start, end } of secrets) {
        if (settings.notSecrets.has(text.slice(start, end))) continue;
        const hint = `Replace it with a reference, such as an environment variable's name or a vault entry. ${ROTATE}`;
        yield { path, start, end, message: `${shown(path)} holds ${article(kind)} ${kind}`, hint };
      }
    }
    // One scan clears all the names at once.
    for (const path of findSecrets(scope.paths.map(withoutExtension).join("\n")).length > 0 ? scope.paths : []) {
      const found = findSecrets(withoutExtension(path)).find(
        ({ start, end }) => !settings.notSecrets.has(path.slice(start, end)),
      );
      const message = found && `the name of ${shown(path)} holds ${article(found.kind)} ${found.kind}`;
      if (message) yield { path, key: path, message, hint: `Rename the file. ${ROTATE}` };
    }
  },
});
