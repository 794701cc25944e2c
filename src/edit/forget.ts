// Takes some facts out of a text. Each text is judged alone, so the same serves for every past version.

import { posix } from "node:path";
import { factsOf, holds, isFact, type Part, partsOf, statementsOf } from "../facts/parts.js";
import { sizeOf } from "../facts/words.js";
import { percentDecoded } from "../links/resolve.js";
import type { Document } from "../markdown/document.js";
import { declaredName } from "../markdown/frontmatter.js";
import { groupBy, oncePer, oncePerKey } from "../util/collections.js";
import { firstFree, folded, isIndex, isMarkdown, looseName, nameOf, parentOf } from "../util/paths.js";
import { type Replacement, type Span, splice } from "../util/text.js";

/** Stands where some words must stay for the rest to make sense. */
const GAP = "…";

const IN_WORD = String.raw`[\p{L}\p{M}\p{N}]`;

/** What is to be forgotten. */
interface Forgettable {
  /** False spares reading a note as facts. */
  mayBeIn(note: Document): boolean;
  /** Whether a fact goes whole. */
  isIn(part: Part): boolean;
  /** Where any other text of the note at `path` names it. */
  mentions(text: string, path: string): Span[];
}

const spansOf = (matches: Iterable<RegExpExecArray>): Span[] =>
  Array.from(matches, ({ index, 0: text }) => ({ start: index, end: index + text.length }));

/** The facts that hold a text, also as a file's name would spell it. A space at either end stands for the end of a word. */
function textSubject(wanted: string): Forgettable {
  const spelled = (form: string): string =>
    wanted
      .normalize(form)
      .trim()
      .split(/\s+/)
      .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
      .join(String.raw`(?:[\s>_-]|%20)+`);
  const [start, end] = [/^\s/.test(wanted) ? `(?<!${IN_WORD})` : "", /\s$/.test(wanted) ? `(?!${IN_WORD})` : ""];
  const pattern = new RegExp(`${start}(?:${spelled("NFC")}|${spelled("NFD")})${end}`, "giu");
  // A text that is only partly composed holds it in neither form, and goes whole.
  const isHeld = holds(wanted);
  const mentions = (text: string): Span[] => {
    const spans = spansOf(text.matchAll(pattern));
    const isMissed = spans.length === 0 && isHeld(text) && (!(start + end) || text.normalize().search(pattern) >= 0);
    return isMissed ? [{ start: 0, end: text.length }] : spans;
  };
  const isIn = ({ text }: { text: string }): boolean => mentions(text).length > 0;
  return { mentions, isIn, mayBeIn: isIn };
}

const POINTER =
  /!?\[[^[\]\n]*\]\(<?([^)>#\n]+?\.md)[^)\n]*\)|\[\[([^\]|#\n]+)[^\]\n]*\]\]|(?<![^\s`'"(<*:])([^\s`'"()<>*[\]:]+\.md)\b/g;

/** A note: the index lines and links that lead to any of its `names`, and the facts with these `keys`. */
function noteSubject(paths: ReadonlySet<string>, names: ReadonlySet<string>, keys: ReadonlySet<string>): Forgettable {
  const leadsThere = ([, href, wiki, bare]: RegExpExecArray, from: string): boolean => {
    const written = percentDecoded(href ?? wiki ?? bare ?? "");
    if (wiki && !wiki.includes("/")) return names.has(looseName(written));
    const file = written.endsWith(".md") ? written : `${written}.md`;
    return [parentOf(from), ""].some((folder) => paths.has(posix.join(".", folder, file)));
  };
  const mentions = (text: string, path: string): Span[] =>
    spansOf([...text.matchAll(POINTER)].filter((match) => leadsThere(match, path)));
  const isEntry = ({ text, path }: Part): boolean => {
    const pointers = isIndex(path) ? [...text.matchAll(POINTER)] : [];
    return pointers.length > 0 && pointers.every((match) => leadsThere(match, path));
  };
  return { mentions, isIn: (part) => keys.has(part.key) || isEntry(part), mayBeIn: () => true };
}

const withGaps = (text: string, spans: readonly Span[], gap = GAP): string =>
  splice(
    text,
    spans.map((span) => ({ ...span, text: gap })),
  );

export interface Forgetting {
  subject: Forgettable;
  /** What goes from a text. */
  erasureOf(document: Document): Erased;
  /** A note's path afterwards. Nothing for one that goes whole. */
  pathOf(path: string): string | undefined;
}

const forgetting = (subject: Forgettable, pathOf: Forgetting["pathOf"]): Forgetting => ({
  subject,
  pathOf,
  erasureOf: oncePer((document) => erasureOf(document, subject)),
});

/** Whether a note has facts, and would keep none but its type. */
function isEmptied(note: Document, subject: Forgettable): boolean {
  const facts = factsOf(note).filter(({ field }) => field !== "type" && field !== "metadata.type");
  return facts.length > 0 && facts.flatMap((fact) => narrowed(fact, note, subject)).every(subject.isIn);
}

/** A note whose name holds the text goes whole if all its `versions` are emptied. Otherwise it gets a name that is free. */
export function forgettingText(wanted: string, paths: readonly string[], versions: readonly Document[]): Forgetting {
  const subject = textSubject(wanted);
  const taken = new Set([...paths, ...versions.map(({ path }) => path)].map(folded));
  const versionsAt = groupBy(versions, ({ path }) => path);
  const gap = subject.mentions("forgotten", "").length > 0 ? "x" : "forgotten";
  const pathOf = oncePerKey((path) => {
    const stem = path.replace(/\.md$/, "");
    const spans =
      isMarkdown(path) && !isIndex(path) ? subject.mentions(stem, path) : subject.mentions(parentOf(path), path);
    if (spans.length === 0) return path;
    if (!isIndex(path) && versionsAt.get(path)?.every((note) => isEmptied(note, subject))) return undefined;
    const name = firstFree(
      (suffix) => withGaps(stem, spans, gap) + suffix + path.slice(stem.length),
      (each) => !taken.has(folded(each)),
    );
    taken.add(folded(name));
    return name;
  });
  return forgetting(subject, pathOf);
}

/** A shorter fact may well stand in another note by chance. */
const MIN_WORDS = 4;

/**
 * The notes go under their earlier names too, and their facts from wherever they stood before they moved there. With
 * `byNameAlone`, also a version whose folder is not known.
 */
export function forgettingNote(
  isWanted: (path: string) => boolean,
  today: readonly Document[],
  past: readonly Document[],
  byNameAlone: boolean,
): Forgetting {
  const named = [...today, ...past].filter(({ path }) => isWanted(path));
  const keysOf = (notes: readonly Document[]): string[] =>
    notes.flatMap(factsOf).flatMap((fact) => (sizeOf(fact) >= MIN_WORDS ? fact.key : []));
  const bodies = new Set(named.flatMap((note) => (keysOf([note]).length > 0 ? note.body : [])));
  const [present, files] = [new Set(today.map(({ path }) => path)), new Set(named.map(({ path }) => nameOf(path)))];
  const former = past.filter(
    ({ path, body }) => !present.has(path) && (bodies.has(body) || (byNameAlone && files.has(path))),
  );
  const paths = new Set([...named, ...former].map(({ path }) => path));
  const own = [...today, ...past].filter(({ path }) => paths.has(path));
  const others = today.filter(({ path }) => !paths.has(path));
  const namesOf = ({ path, frontmatter }: Document): string[] =>
    [nameOf(path), declaredName(frontmatter) ?? []].flat().map(looseName);
  const without = (all: string[], kept: string[]): Set<string> => {
    const rest = new Set(all);
    for (const each of kept) rest.delete(each);
    return rest;
  };
  const [names, keys] = [without(own.flatMap(namesOf), others.flatMap(namesOf)), without(keysOf(own), keysOf(others))];
  return forgetting(noteSubject(paths, names, keys), (path) => (paths.has(path) ? undefined : path));
}

const indentOf = ({ text }: Part): number => text.search(/[^\s>]/);
const depthOf = ({ text }: Part): number => /^ *(#*)/.exec(text)?.[1]?.length || 1;

interface Erased {
  edits: Replacement[];
  /** The text of each fact that goes, and of each line that loses some words. */
  texts: string[];
}

/** Of a paragraph with one statement a line, only the lines that hold it. */
function narrowed(part: Part, document: Document, subject: Forgettable): Part[] {
  const statements = statementsOf(part, document);
  const rest = statements.filter((each) => !subject.isIn(each));
  const isEnough =
    rest.length < statements.length &&
    !subject.isIn({ ...part, key: "", text: rest.map(({ text }) => text).join("\n") });
  return isEnough ? statements : [part];
}

const isSeparator = (part: Part | undefined): boolean => part?.text === "§";

/** What stays of a fact that goes, where the note would otherwise break or mislead. */
function stubOf(
  part: Part,
  following: Part | undefined,
  next: Part | undefined,
  subject: Forgettable,
): string | undefined {
  const key = part.field && /^[^:\n]*:/.exec(part.text)?.[0];
  if (key) return subject.mentions(key, part.path).length === 0 ? `${key} ${GAP}` : undefined;
  // The items below it would seem to belong to the one before.
  const isParent = [part, following, next].every(
    (each) => each?.kind === "item" && (each === part || indentOf(each) > indentOf(part)),
  );
  return isParent ? `${/^[\s>]*\S+/.exec(part.text)?.[0]} ${GAP}` : undefined;
}

function erasureOf(document: Document, subject: Forgettable): Erased {
  if (!subject.mayBeIn(document)) return { edits: [], texts: [] };
  const { text, path } = document;
  const parts = partsOf(document).flatMap((part) => (isFact(part) ? narrowed(part, document, subject) : part));
  const gone = new Set(parts.filter((part) => isFact(part) && subject.isIn(part)));
  const firstKept = parts.findIndex((part) => !gone.has(part) && !isSeparator(part));
  const [edits, texts]: [Replacement[], string[]] = [[], []];
  // From the end, so that `next` is what follows once the rest is erased.
  let next: Part | undefined;
  for (const [index, part] of [...parts.entries()].reverse()) {
    const [{ kind, start }, previous, following] = [part, parts[index - 1], parts[index + 1]];
    const own = text.slice(start, part.end).trimEnd();
    const spans = gone.has(part) ? [] : subject.mentions(own, path);
    const isBare = kind === "heading" && (!next || (next.kind === "heading" && depthOf(next) <= depthOf(part)));
    // Between the entries of Hermes, one that parts nothing would be an empty entry.
    const isSpare = gone.size > 0 && isSeparator(part) && (!next || isSeparator(next) || index < firstKept);
    const kept = gone.has(part)
      ? stubOf(part, following, next, subject)
      : isSpare || (isBare && spans.length > 0)
        ? undefined
        : withGaps(own, spans);
    if (gone.has(part) || spans.length > 0) texts.push(part.text);
    if (kept === undefined) {
      const isApart = !previous || previous.end < start;
      edits.push({ start, end: isApart ? (following?.start ?? part.end) : part.end, text: "" });
      continue;
    }
    if (kept !== own) edits.push({ start, end: start + own.length, text: kept });
    next = part;
  }
  return { edits: edits.reverse(), texts: texts.reverse() };
}
