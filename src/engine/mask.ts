// The only file that makes a `Masked`. Every text that a command returns has that type: see src/api/output.ts.
import { linesOf } from "../markdown/lines.js";
import { Memory } from "../memory/memory.js";
import { findSecrets } from "../secrets/scan.js";
import { countWhile } from "../util/collections.js";
import { withoutExtension } from "../util/paths.js";
import { clip, listed, mergeSpans, printable, type Span, shown, splice } from "../util/text.js";
import { KnownSecrets, knownSecrets } from "./known-secrets.js";

declare const brand: unique symbol;

/** Text that holds no secret. */
export type Masked = string & { readonly [brand]: true };

export const MASK = "********";

/** The memories that a text may quote from. `undefined` where there is none, as for an error. */
export type Sources = Memory | undefined | readonly (Memory | KnownSecrets)[];

/** Where a text holds a value that is a secret in one of the sources. */
export const knownSpans = (text: string, sources: Sources): Span[] =>
  [sources ?? []].flat().flatMap((each) => (each instanceof KnownSecrets ? each : knownSecrets(each)).spansIn(text));

/** Where a text holds a secret, in order and without overlaps. */
export function secretSpans(text: string, sources: Sources): Span[] {
  // A memory's own paths have been searched already.
  if (sources instanceof Memory && knownSecrets(sources).isEmpty && sources.has(text)) return [];
  // An extension would make a password in a file's name look like the name, so it is also read without one.
  const bare = withoutExtension(text);
  return mergeSpans([...findSecrets(text), ...(bare === text ? [] : findSecrets(bare)), ...knownSpans(text, sources)]);
}

const hidden = (text: string, spans: readonly Span[]): Masked =>
  splice(
    text,
    spans.map(({ start, end }) => ({ start, end, text: MASK })),
  ).toWellFormed() as Masked;

/** A sentence or a name, with each secret in it hidden. Shorten it afterwards, so that none is cut in two. */
export const mask = (text: string, sources: Sources): Masked => hidden(text, secretSpans(text, sources));

/** A memory's own text. Nothing is quoted from a line that holds a secret, since it may hold another. */
export function quote(text: string, sources: Sources): Masked {
  const secrets = secretSpans(text, sources);
  const holdsOne = ({ start, end }: Span): boolean =>
    start < (secrets[countWhile(secrets, (secret) => secret.start < end) - 1]?.end ?? 0);
  return hidden(text, secrets.length > 0 ? [...linesOf(text)].filter(holdsOne) : []);
}

type Part = Masked | number | false | undefined;

/** Our own words around masked text: masked`${name} has ${lines} lines`. A list is joined with nothing between. */
export const masked = (words: TemplateStringsArray, ...parts: (Part | readonly Part[])[]): Masked =>
  words
    .map(
      (each, index) =>
        each +
        [parts[index]]
          .flat()
          .map((part) => (part === false ? "" : (part ?? "")))
          .join(""),
    )
    .join("") as Masked;

export const joinMasked = (parts: readonly Part[], separator: "\n" | "\n\n" | " " | ", " | "; "): Masked =>
  parts.filter((part) => part !== false && part !== undefined).join(separator) as Masked;

const MAX_NAME = 120;

/** A file name for a sentence: short, printable, and in quotes unless it is a plain path. */
export const named = (path: string, sources: Sources): Masked => asName(mask(path, sources));

export const asName = (path: Masked): Masked => printable(shown(clip(path, MAX_NAME))) as Masked;

export const asNames = (paths: readonly Masked[]): Masked => listed(paths.map(asName)) as Masked;

export const namedList = (paths: readonly string[], sources: Sources, most = 3): Masked =>
  listed(
    paths.map((path, index) => (index < most ? named(path, sources) : "")),
    most,
  ) as Masked;

/** A command cannot name a file whose name is a secret. */
export const isNameable = (path: string, sources: Sources): boolean => secretSpans(path, sources).length === 0;

/** For an id of ours or of git's, which is never memory text. Anything else is masked. */
export const identifier = (id: string): Masked =>
  /^(?:[\da-f]{7,64}|[a-z-]+)$/.test(id) ? (id as Masked) : mask(id, []);
