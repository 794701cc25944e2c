import { isNameable } from "../engine/mask.js";
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import type { Secret } from "../secrets/scan.js";
import { firstFree, nameOf, withoutExtension } from "../util/paths.js";

const MAX_WORDS = 4;

/** A variable's name just before a value, as in `export DB_PASSWORD=`. */
const LABEL = /(?<![\w-])([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'`*]{0,3} {0,3}[=:][ "'`*]{0,5}$/;

/** Kinds that do not say what the secret is for. */
const GENERAL_KIND = /^(?:[a-z]|API |PIN |JSON )/;

/** Whether a variable is a secret by its name, unlike `KEY_PATH` or `GIT_ASKPASS`. */
export const namesSecret = (name: string): boolean =>
  /(?:^|_)(?:\w*KEY|\w*TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)?|PWD?|PIN|PAT|PHRASE|SEED|CODE|WEBHOOK|DSN)(?:_|$)/.test(
    name,
  ) && !/_(?:PATH|FILE|DIR|ID|NAME|URL|CMD|COMMAND)$|^PWD$/.test(name);

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toUpperCase()
    .match(/[A-Z][A-Z\d]*/g) ?? [];

/** The name that the text itself gives a secret. A memory is untrusted, so it may not choose one such as `LD_PRELOAD`. */
export function labelOf({ text }: Document, { start }: Secret): string | undefined {
  const label = LABEL.exec(text.slice(Math.max(0, start - 80), start))?.[1];
  return label && namesSecret(label) ? label : undefined;
}

/** `GITHUB_TOKEN` for a GitHub token, and `DB_PASSWORD` for a password in `db.md`. */
export function derivedName(memory: Memory, { path }: Document, { kind }: Secret): string {
  const isNamed = GENERAL_KIND.test(kind) && isNameable(path, memory);
  const subject = isNamed ? wordsOf(withoutExtension(nameOf(path))).slice(0, MAX_WORDS) : [];
  return [...new Set([...subject, ...wordsOf(kind.replace(/ (?:or|in) .*/, ""))])].join("_") || "SECRET";
}

/** The name, or else the first of `NAME_2`, `NAME_3` and so on that is free. */
export const freeName = (name: string, isTaken: (name: string) => boolean): string =>
  firstFree(
    (suffix) => name + suffix.replace("-", "_"),
    (each) => !isTaken(each),
  );
