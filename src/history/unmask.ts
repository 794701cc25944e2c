// Finds a masked secret again, in a copy of the file that still has it.

import type { Request } from "../edit/restore/plan.js";
import { factsOf } from "../facts/parts.js";
import { isMaskedCopy, maskedPath, STAND_IN, standInsFor } from "../journal/masking.js";
import type { Document } from "../markdown/document.js";
import { documentFrom, documentIn } from "../markdown/document.js";
import { linesOf } from "../markdown/lines.js";
import { listedName } from "../memory/listed-name.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { earlierIn, RECENT_VERSIONS } from "../memory/past.js";
import { headOf } from "../tree/capabilities.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { groupBy, once, only, unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { mergeSpans, splice } from "../util/text.js";
import { keysIn } from "./changes.js";
import type { Step } from "./step.js";
import { commitsOf } from "./steps.js";

/** The lines of a copy that hold secrets, by the line that the journal would store for them. */
function secretLines(copy: Document, memory: Memory): Map<string, { real: string }[]> {
  const { text } = copy;
  const secrets = standInsFor(copy, memory, memory.settings.notSecrets);
  const wholeLines = secrets.map(({ start, end }) => ({
    start: text.lastIndexOf("\n", start) + 1,
    end: linesOf(text, end).next().value?.end ?? text.length,
  }));
  const lines = mergeSpans(wholeLines).map(({ start, end }) => {
    const within = secrets.filter((secret) => secret.start >= start && secret.end <= end);
    const real = text.slice(start, end);
    const moved = within.map((secret) => ({ ...secret, start: secret.start - start, end: secret.end - start }));
    return { real, stored: splice(real, moved) };
  });
  return groupBy(lines, ({ stored }) => stored);
}

/** A stored file with the secrets that the copies show for certain. The first copy that has a line counts. */
function unmasked(stored: Document, copies: () => Document[], memory: Memory): Document {
  if (!stored.text.includes(STAND_IN)) return stored;
  const candidates = copies();
  const known = candidates.map((copy) => secretLines(copy, memory));
  const masked = groupBy(
    [...linesOf(stored.text)].filter(({ text }) => text.includes(STAND_IN)),
    ({ text }) => text,
  );
  const replacements = [...masked].flatMap(([text, lines]) => {
    const real =
      known
        .find((each) => each.has(text))
        ?.get(text)
        ?.map((line) => line.real) ?? [];
    // Lines that look alike once masked are paired in order, if they are as many.
    const valueAt = (index: number): string | undefined =>
      real.length === lines.length ? real[index] : only(lines) && only(unique(real));
    return lines.map(({ start, end }, index) => ({ start, end, text: valueAt(index) ?? text }));
  });
  const result = stored.lossless ? documentFrom(stored.path, stored.edited(replacements)) : stored;
  if (!result.text.includes(STAND_IN)) return result;
  // A value that only another note showed to be secret is known only from a copy of the whole file.
  const isCopy = (copy: Document): boolean =>
    !copy.bytes.equals(stored.bytes) &&
    copy.eol === stored.eol &&
    copy.bom === stored.bom &&
    isMaskedCopy(stored, copy);
  return candidates.find(isCopy) ?? result;
}

/** Where a file is, or goes: its name may have held a secret, or have changed in a way that the disk ignores. */
export function maskedPlaceOf(memory: Memory, { change }: Step, path: string): string {
  if (!path.includes(STAND_IN)) return listedName(memory, path);
  const named = change.after.has(path) ? memory.notes.filter((note) => maskedPath(note, memory) === path) : [];
  return only(named) ?? path.replaceAll(STAND_IN, "masked");
}

/** The copies of a file that are not masked: on disk, and in its last commits. */
function copiesOf(memory: Memory, path: string): Document[] {
  const history = commitsOf(memory);
  const past = history && { history, versions: () => history.versions({ path, limit: RECENT_VERSIONS }) };
  const committed = documentIn(headOf(treeOf(memory)) ?? EMPTY_TREE, path);
  const copies = [memory.document(path), committed, ...(orNothing(() => earlierIn(past, path)) ?? [])];
  return copies.filter((copy) => copy !== undefined);
}

/** The note that has taken the place of one which is gone: each has most of the other's facts. */
function renamed(memory: Memory, note: Document): string | undefined {
  const isMostlyIn = (a: Document, b: Document): boolean =>
    factsOf(a).filter(({ key }) => keysIn(b).has(key)).length * 2 > factsOf(a).length;
  return only(memory.documents(memory.notes).filter((each) => isMostlyIn(note, each) && isMostlyIn(each, note)))?.path;
}

export const resolverFor =
  (memory: Memory, step: Step): Request["resolve"] =>
  (stored) => {
    const path = maskedPlaceOf(memory, step, stored);
    const copies = once(() => copiesOf(memory, path));
    const [old, made] = [step.change.before, step.change.after].map((side) => {
      const document = side.document(side.twinsOf(stored).find((twin) => listedName(memory, twin) === path) ?? stored);
      return document && unmasked(document, copies, memory);
    });
    const since = old && made && !memory.has(path) ? renamed(memory, made) : undefined;
    return { path: since && !step.background.whole().has(since) ? since : path, old, made };
  };
