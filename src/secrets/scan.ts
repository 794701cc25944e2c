/**
 * One pass finds the cues: short literals that may start a label ("password") or a syntax ("://"). Only the text at a
 * cue, or in a long run of a token's characters, is read any closer. Each detector puts forward what has the look and
 * the place of a secret, and exceptions.ts then lets off what is none. labels.ts is the place to start for prose.
 */
import { countWhile, once, oncePer } from "../util/collections.js";
import { debug } from "../util/debug.js";
import { isVendored, nameOf, withoutExtension } from "../util/paths.js";
import { mergeSpans, printable, type Span } from "../util/text.js";
import { Cues } from "./cues.js";
import { type ExceptionReport, exceptionFor } from "./exceptions.js";
import { findLabelled } from "./labels.js";
import { type Medium, Note } from "./note.js";
import { looksRandom } from "./randomness.js";
import { findBySyntax, syntaxCues } from "./syntax.js";
import { findPrivateKeys, findTokens } from "./tokens.js";
import type { Vocabulary } from "./vocabulary.js";

/** The value itself, without the quotes or the label around it. */
export interface Secret extends Span {
  /** What it is, as a noun phrase for a message: "GitHub token", "password". */
  kind: string;
  /** It is a secret wherever it stands: it has a format of its own, or is random. Otherwise only its label makes it one. */
  certain: boolean;
}

/** An editor or a backup may have added to the extension: `.md.bak`, `.env.local`. */
const PROSE = /\.(?:md|markdown|mdx|mdc|txt|text|rst|org|adoc)(?:$|[^a-z])|^(?!Dockerfile|Makefile|.*\.[a-z])/i;
const SETTINGS =
  /\.(?:env|ini|cfg|co?nf|config|properties|toml|ya?ml|xml|plist|tfvars|service|\w{0,2}sh|bat|cmd)(?:$|[^a-z])|^\.?[^.]*$/i;
const SETTINGS_IN_JSON = /(?:config|settings|secret|cred|auth|login|account|passw).*\.json/i;
const BUILT = /(?:^|\/)(?:\.next|\.nuxt|\.svelte-kit|(?:\w*[._])?cache|dist|vendor|coverage|third.party)\//;
const PACKED = /[.-]min\.\w+$|\.map$|[.-]lock(?:$|\.)/;
const TEST = /(?:^|\/)(?:(?:__)?(?:tests?|specs?|e2e|fixtures|mocks)(?:__)?|testdata)\/|[._](?:test|spec)\.\w+$/;

function mediumOf(path: string): Medium {
  const name = nameOf(path);
  if (isVendored(path)) return "borrowed";
  if (PROSE.test(name)) return "prose";
  if (name.startsWith(".env")) return "settings";
  if (BUILT.test(path) || PACKED.test(name) || TEST.test(path)) return "borrowed";
  return SETTINGS.test(name) || SETTINGS_IN_JSON.test(name) ? "settings" : "code";
}

const cuesOf = oncePer(({ stems }: Vocabulary) => new Cues([...syntaxCues(), ...stems]));

/** Random, or too long to recur by chance, as a seed phrase is. */
const isUnmistakable = (value: string): boolean => value.length >= 40 || (value.length >= 10 && looksRandom(value));

/** The credentials in a file's text, in order. Overlapping finds become one, so that no part of either is unmasked. */
export function findSecrets(text: string, path = ""): Secret[] {
  const [note, secrets] = [new Note(text, mediumOf(path)), [] as Secret[]];
  const breaks = once(() => Array.from(text.matchAll(/\n/g), ({ index }) => index));
  const name = once(() => (path && findSecrets(withoutExtension(path)).length === 0 ? printable(path) : "text"));
  const report: ExceptionReport = (candidate, start = candidate.start) => {
    const [{ kind, end, label }, exception] = [candidate, exceptionFor(candidate, note)];
    const verdict = exception ? `let off as "${exception}"` : "reported";
    debug(() => `secrets: ${name()}:${countWhile(breaks(), (at) => at < start) + 1}: ${kind} ${verdict}`);
    if (!exception) secrets.push({ kind, start, end, certain: !label || isUnmistakable(candidate.text) });
    return !exception;
  };
  // Of two that find the same value, the first names it.
  findTokens(note, report);
  const isFixture = note.medium === "borrowed" && (isVendored(path) || TEST.test(path));
  if (!isFixture && text.includes("-----BEGIN")) findPrivateKeys(note, report);
  const cues = note.medium === "borrowed" ? [] : cuesOf(note.vocabulary).findIn(note.lower, note.codes);
  findBySyntax(note, cues, report);
  findLabelled(note, cues, report);
  return mergeSpans(secrets);
}
