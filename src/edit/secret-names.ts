import { isNameable } from "../engine/mask.js";
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import type { Secret } from "../secrets/scan.js";
import { nameOf, withoutExtension } from "../util/paths.js";

const MAX_WORDS = 4;

/** A variable's name just before a value, as in `export DB_PASSWORD=`. */
const LABEL = /(?<![\w-])([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'`*]{0,3} {0,3}[=:][ "'`*]{0,5}$/;

/** Kinds that do not say what the secret is for. */
const GENERAL_KIND = /^(?:[a-z]|API |PIN |JSON )/;

/** A memory is untrusted, so it may not choose a name such as `LD_PRELOAD`, which changes how programs start. */
const SECRET_WORD = /KEY|TOKEN|SECRET|PASS|_PW|_PIN|_PAT$|AUTH$|CREDENTIAL|WEBHOOK|_DSN$/;

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toUpperCase()
    .match(/[A-Z][A-Z\d]*/g) ?? [];

/** The name that the text itself gives a secret. */
export function labelOf({ text }: Document, { start }: Secret): string | undefined {
  const label = LABEL.exec(text.slice(Math.max(0, start - 80), start))?.[1];
  return label && SECRET_WORD.test(label) && !label.endsWith("ASKPASS") ? label : undefined;
}

/** `GITHUB_TOKEN` for a GitHub token, and `DB_PASSWORD` for a password in `db.md`. */
export function derivedName(memory: Memory, { path }: Document, { kind }: Secret): string {
  const isNamed = GENERAL_KIND.test(kind) && isNameable(path, memory);
  const subject = isNamed ? wordsOf(withoutExtension(nameOf(path))).slice(0, MAX_WORDS) : [];
  return [...new Set([...subject, ...wordsOf(kind.replace(/ or .*/, ""))])].join("_") || "SECRET";
}

/** The name, or else the first of `NAME_2`, `NAME_3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let number = 1;
  const numbered = (): string => (number === 1 ? name : `${name}_${number}`);
  while (isTaken(numbered())) number++;
  return numbered();
}
