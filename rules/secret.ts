import { defineRule, note, shown } from "../src/rule-api.js";

const ROTATE = "If it is already committed, tell the person to rotate it";

const article = (kind: string): string => (/^([aeioAEIO]|[FHLMNRSX][A-Z]|npm)/.test(kind) ? "an" : "a");

// Put together here, so that this file holds nothing that a scanner would take for a password.
const madeUp = ["Tr0ub", "4dor", "&3x"].join("");

export default defineRule({
  id: "secret",
  level: "block",
  avoidable: true,
  onlyIfNew: true,
  reads: "file",
  covers: "every path",
  topic: "secret",
  summary: "No text file, and no file name, holds a credential.",
  why: "Memory is sent to a model provider on every turn, and pushed to remotes. A committed secret stays in the history.",
  personHint:
    "Move it out with memfs-doctor redact --to FILE, or replace it by hand. If it was ever committed or sent to a model, rotate it",
  instruction: () =>
    "Never store a password, token or key. Store where it is kept: the name of an environment variable, or a vault entry.",
  examples: {
    bad: { "db.md": note("db", "The database", `Connect with postgres://app:${madeUp}@db.internal/app`) },
    good: { "db.md": note("db", "The database", "Connect with the address in $DATABASE_URL") },
  },

  *check({ path, text, secrets, secretsInName }, { settings: { notSecrets } }) {
    for (const { kind, start, end } of secrets) {
      if (notSecrets.includes(text.slice(start, end))) continue;
      const hint = `Replace it with a reference, such as an environment variable's name or a vault entry. ${ROTATE}`;
      const message = `${shown(path)} holds ${article(kind)} ${kind}`;
      const beforeWrite = `${message}. Leave the value out, and write only where it is kept, such as an environment variable's name`;
      yield { start, end, message, hint, beforeWrite };
    }
    const inName = secretsInName.find(({ start, end }) => !notSecrets.includes(path.slice(start, end)));
    const message = inName && `the name of ${shown(path)} holds ${article(inName.kind)} ${inName.kind}`;
    if (message)
      yield { key: path, message, hint: `Rename the file. ${ROTATE}`, beforeWrite: `${message}. Choose another name` };
  },
});
