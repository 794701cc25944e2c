import type { Document } from "../markdown/document.js";
import { lineStarts } from "../markdown/lines.js";
import type { Memory } from "../memory/memory.js";
import { query } from "../memory/query.js";
import type { ActiveRule, Problem, Severity } from "../memory/rule.js";
import { countWhile, oncePer } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { clip, printable, type Span } from "../util/text.js";
import { KnownSecrets, secretsIn } from "./known-secrets.js";
import { identifier, knownSpans, type Masked, mask } from "./mask.js";

export type { Severity };

/** A line of a file, or a piece of a long one, and the part of it to underline. */
interface Excerpt extends Span {
  text: Masked;
}

/** One step of a repair. Offsets count UTF-16 code units in the file's text, without a byte order mark. */
export type FindingEdit =
  | { kind: "replace"; path: Masked; start: number; end: number; text: Masked }
  | { kind: "create" | "convert"; path: Masked; text: Masked }
  | { kind: "move"; path: Masked; to: Masked };

/** Safe to print anywhere: secrets are masked, and `message`, `hint` and `excerpt` hold no control characters. */
export interface Finding {
  rule: Masked;
  level: Severity;
  path: Masked;
  /** From 1. A column counts UTF-16 code units, and `endColumn` is the first one after the finding. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: Masked;
  hint: Masked;
  /** The same for as long as the finding is, wherever its lines move. */
  fingerprint: Masked;
  fixable: boolean;
  /** The repair, unless it would show a secret. */
  edits?: FindingEdit[] | undefined;
  /** Absent for a line that holds a secret. */
  excerpt?: Excerpt | undefined;
  /** In a search of the history, the commit that added the secret. */
  commit?: Masked;
}

const MAX_SENTENCE = 700;
const EXCERPT_LENGTH = 140;
const EXCERPT_LEAD = 50;

const lineStartsOf = oncePer(({ text }: Document) => lineStarts(text));

const secretSpansIn = query((memory: Memory, path) => secretsIn(memory, memory.document(path) as Document));

/** Whether the lines of a span hold a secret. They may then hold another that was not recognised. */
function isOnSecretLine(memory: Memory, document: Document, { start, end }: Span): boolean {
  const [starts, secrets] = [lineStartsOf(document), secretSpansIn(memory, document.path)];
  const from = starts[countWhile(starts, (offset) => offset <= start) - 1] ?? 0;
  const to = starts[countWhile(starts, (offset) => offset < Math.max(end, start + 1))] ?? document.text.length;
  return from < (secrets[countWhile(secrets, (secret) => secret.start < to) - 1]?.end ?? 0);
}

function excerptOf({ text }: Document, span: Span, lineStart: number): Excerpt {
  const from = Math.max(lineStart, span.start - EXCERPT_LEAD);
  const window = text.slice(from, from + EXCERPT_LENGTH);
  const lineEnd = window.search(/[\r\n]/);
  const to = from + (lineEnd < 0 ? window.length : lineEnd);
  const upTo = (end: number): string =>
    (from > lineStart ? "…" : "") + printable(text.slice(from, Math.min(end, to)).toWellFormed());
  const cutShort = lineEnd < 0 && to < text.length;
  return {
    text: mask(upTo(to) + (cutShort ? "…" : ""), []),
    start: upTo(span.start).length,
    end: upTo(span.end).length,
  };
}

const spanOf = ({ start, end = start }: Problem): Span | undefined =>
  start === undefined || end === undefined ? undefined : { start, end };

/** What makes it the same problem after lines move. It may be a secret. */
export const keyOf = (memory: Memory, problem: Problem): string =>
  problem.key ??
  (spanOf(problem) ? (memory.document(problem.path)?.text.slice(problem.start, problem.end ?? 0) ?? "") : "");

/** One for each of a rule's problems in a file. Equal ones are numbered, and so are all on lines with a secret. */
export function fingerprintsOf(memory: Memory, ruleId: string, problems: readonly Problem[]): Masked[] {
  const seen = new Map<string, number>();
  return problems.map((problem) => {
    const span = spanOf(problem);
    const document = span && memory.document(problem.path);
    // A problem of the whole memory, such as its size, stays the same one as the text changes.
    const key = problem.global || (document && isOnSecretLine(memory, document, span)) ? "" : keyOf(memory, problem);
    const name = [ruleId, mask(problem.path, memory), knownSpans(key, memory).length > 0 ? "" : key].join("\0");
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return identifier(digest(`${name.normalize().replaceAll("\r", "")}\0${seen.get(name)}`));
  });
}

/** The one way from what a rule detects to what any output shows. */
export function findingOf(memory: Memory, { rule, level }: ActiveRule, problem: Problem, fingerprint: Masked): Finding {
  const span = spanOf(problem);
  const document = span && memory.document(problem.path);
  const starts = document ? lineStartsOf(document) : [0];
  const placeOf = (offset: number): [line: number, column: number] => {
    const line = countWhile(starts, (start) => start <= offset);
    return [line, offset - (starts[line - 1] ?? 0) + 1];
  };
  const { start, end } = document ? span : { start: 0, end: 0 };
  const [[line, column], [endLine, endColumn]] = [placeOf(start), placeOf(end)];
  const isWithheld = document && isOnSecretLine(memory, document, span);
  const sources = [memory, ...(isWithheld ? [new KnownSecrets([document.text.slice(start, end)])] : [])];
  const sentence = (text: string): Masked => clip(printable(clip(mask(text, sources), MAX_SENTENCE)), MAX_SENTENCE);
  return {
    rule: identifier(rule.id),
    level,
    path: mask(problem.path, memory),
    line,
    column,
    endLine,
    endColumn,
    message: sentence(problem.message),
    hint: sentence(problem.hint),
    fingerprint,
    fixable: false,
    excerpt: document && !isWithheld && end > start ? excerptOf(document, span, start - column + 1) : undefined,
  };
}
