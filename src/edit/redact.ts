import { KnownSecrets } from "../engine/known-secrets.js";
import { isNameable } from "../engine/mask.js";
import { mayEdit } from "../engine/repairs.js";
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import { create, type Edit, replace } from "../memory/rule.js";
import type { Secret } from "../secrets/scan.js";
import { countWhile, groupBy, once } from "../util/collections.js";
import { ancestorsOf, firstFree, inside, isMarkdown, isVendored, nameOf, withoutExtension } from "../util/paths.js";
import { mergeSpans, type Span } from "../util/text.js";
import { applyEdits, emptyPlan, type Plan } from "./apply.js";
import { assignment } from "./env-file.js";

/** Taking one secret out of a line can show another. */
const MAX_PASSES = 5;

const REFERENCE = /\$\{?([A-Z_][A-Z\d_]*)/g;

interface Variable {
  name: string;
  value: string;
  kind: string;
  /** The files that held the value. */
  paths: Set<string>;
}

interface Redaction extends Plan {
  variables: Variable[];
  /** The files that still hold one of those values. */
  holders: string[];
}

const MAX_WORDS = 4;

/** A variable's name just before a value, as in `export DB_PASSWORD=`. */
const LABEL = /(?<![\w-])([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'`*]{0,3} {0,3}[=:][ "'`*]{0,5}$/;

/** Kinds that do not say what the secret is for. */
const GENERAL_KIND = /^(?:[a-z]|API |PIN |JSON )/;

/** Whether a variable is a secret by its name, unlike `KEY_PATH` or `GIT_ASKPASS`. */
const namesSecret = (name: string): boolean =>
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
function labelOf({ text }: Document, { start }: Secret): string | undefined {
  const label = LABEL.exec(text.slice(Math.max(0, start - 80), start))?.[1];
  return label && namesSecret(label) ? label : undefined;
}

/** `GITHUB_TOKEN` for a GitHub token, and `DB_PASSWORD` for a password in `db.md`. */
function derivedName(memory: Memory, { path }: Document, { kind }: Secret): string {
  const isNamed = GENERAL_KIND.test(kind) && isNameable(path, memory);
  const subject = isNamed ? wordsOf(withoutExtension(nameOf(path))).slice(0, MAX_WORDS) : [];
  return [...new Set([...subject, ...wordsOf(kind.replace(/ (?:or|in) .*/, ""))])].join("_") || "SECRET";
}

/** The name, or else the first of `NAME_2`, `NAME_3` and so on that is free. */
const freeName = (name: string, isTaken: (name: string) => boolean): string =>
  firstFree(
    (suffix) => name + suffix.replace("-", "_"),
    (each) => !isTaken(each),
  );

const valueAt = ({ text }: Document, { start, end }: Span): string => text.slice(start, end).replace(/\r\n?/g, "\n");

/** Whether a value is the secret wherever it stands. A PIN or a plain word may be something else in another sentence. */
const isDistinct = (value: string): boolean =>
  !value.includes("\n") && value.length >= (/^[a-z]+$/i.test(value) ? 14 : /^\d+$/.test(value) ? 10 : 6);

/** In a script or a table, `$NAME` would be a wrong value and not a reference. */
export const mayRedact = (memory: Memory, path: string): boolean => isMarkdown(path) && mayEdit(memory, path);

/** Of the files that can make git ignore a path, the nearest has the last word. */
const ignoreFileFor = (memory: Memory, path: string): string =>
  ancestorsOf(path)
    .map((folder) => inside(folder, ".gitignore"))
    .find(memory.has) ?? ".gitignore";

/** Git can leave out a file that is no note. Markdown is read whether git ignores it or not, unless it is a package's. */
export function mayUntrack(memory: Memory, path: string): boolean {
  const ignoreFile = ignoreFileFor(memory, path);
  return (
    memory.document(path)?.secretsInName.length === 0 &&
    (!isMarkdown(path) || isVendored(path)) &&
    !/(^|\/)\.(git(ignore|attributes|modules)$|memfs)|[\r\n]/.test(path) &&
    path.isWellFormed() &&
    !memory.limits.isReadOnly(path) &&
    (!memory.has(ignoreFile) || !!memory.document(ignoreFile)?.lossless)
  );
}

/** Adds a line for each file to a `.gitignore`. */
export function withIgnored(plan: Plan, paths: readonly string[]): Plan {
  const edits = Array.from(
    groupBy(paths, (path) => ignoreFileFor(plan.repaired, path)),
    ([file, own]) => {
      const { text = "", eol = "\n" } = plan.repaired.document(file) ?? {};
      const patterns = own.map((path) => path.slice(file.lastIndexOf("/") + 1).replace(/[\\*?[\]]| $/g, "\\$&"));
      const lines = (/[^\n]$/.test(text) ? eol : "") + patterns.map((pattern) => `/${pattern}${eol}`).join("");
      return plan.repaired.has(file)
        ? replace(file, { start: text.length, end: text.length, text: lines })
        : create(file, lines);
    },
  );
  return applyEdits(plan, edits);
}

/** Plans to put `$NAME` in the place of each secret in a note. `stored` are the names that are in use, with their values. */
export function planRedaction(original: Memory, stored: ReadonlyMap<string, string>): Redaction {
  const variables = new Map<string, Variable>();
  const storedAs = new Map(Array.from(stored, ([name, value]) => [value, name]));
  const taken = new Set(stored.keys());
  // A name that the notes already use stands for something else.
  const mentioned = once(() => {
    const texts = original.documents(original.paths).map(({ text }) => text);
    return new Set(texts.flatMap((text) => Array.from(text.matchAll(REFERENCE), (match) => match[1])));
  });

  function declare(document: Document, secret: Secret): void {
    const value = valueAt(document, secret);
    if (variables.has(value) || !assignment("NAME", value)) return;
    const label = labelOf(document, secret);
    const isTaken = (name: string): boolean => taken.has(name) || (name !== label && mentioned().has(name));
    const known = storedAs.get(value);
    const name =
      known && /^[a-z_]\w*$/i.test(known) ? known : freeName(label ?? derivedName(original, document, secret), isTaken);
    taken.add(name);
    variables.set(value, { name, value, kind: secret.kind, paths: new Set() });
  }

  function secretsOf(document: Document): Secret[] {
    const references = document.secrets.length > 0 ? [...document.text.matchAll(REFERENCE)] : [];
    const ours = references.filter(([, name = ""]) => taken.has(name));
    return document.secrets.filter((secret) => {
      const last = ours[countWhile(ours, ({ index }) => index < secret.end) - 1];
      const isOurs = last && last.index + last[0].length > secret.start;
      return !isOurs && !original.settings.notSecrets.includes(valueAt(document, secret));
    });
  }

  function editsIn(document: Document, elsewhere: KnownSecrets): Edit[] {
    const spans = mergeSpans<Span>([...secretsOf(document), ...elsewhere.spansIn(document.text)]);
    return spans.flatMap(({ start, end }) => {
      // Two values that overlap make a third.
      declare(document, { start, end, kind: "secret", certain: false });
      const variable = variables.get(valueAt(document, { start, end }));
      if (!variable) return [];
      variable.paths.add(document.path);
      const text = /\w/.test(document.text.charAt(end)) ? `\${${variable.name}}` : `$${variable.name}`;
      return replace(document.path, { start, end, text });
    });
  }

  // A run that was cut short may have left a value only where nothing shows it to be a secret.
  for (const [value, name] of storedAs) {
    if (namesSecret(name) && mentioned().has(name))
      variables.set(value, { name, value, kind: "secret", paths: new Set() });
  }

  let plan = emptyPlan(original);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const memory = plan.repaired;
    const documents = memory.documents(memory.paths.toSorted()).filter(({ path }) => !memory.settings.isIgnored(path));
    const notesFirst = documents.toSorted((a, b) => Number(memory.isNote(b.path)) - Number(memory.isNote(a.path)));
    const found = notesFirst.flatMap((document) => secretsOf(document).map((secret) => [document, secret] as const));
    const labelled = found.filter((each) => memory.isNote(each[0].path) && labelOf(...each));
    for (const each of [...labelled, ...found]) declare(...each);
    const elsewhere = new KnownSecrets([...variables.keys()].filter(isDistinct));
    const edits = documents.flatMap((each) => (mayRedact(memory, each.path) ? editsIn(each, elsewhere) : []));
    if (edits.length === 0) break;
    plan = applyEdits(plan, edits);
  }
  const used = [...variables.values()].filter(({ paths }) => paths.size > 0);
  const moved = new KnownSecrets(used.map(({ value }) => value).filter(isDistinct));
  const rest = used.length > 0 ? plan.repaired.documents(plan.repaired.paths) : [];
  const holders = rest.filter(({ text }) => moved.spansIn(text).length > 0).map(({ path }) => path);
  return { ...plan, variables: used, holders };
}
