// Finds a masked secret again, in a copy of the file that still has it.
import type { Document } from "../markdown/document.js";
import { linesOf } from "../markdown/lines.js";
import type { Memory } from "../memory/memory.js";
import { groupBy, only, unique } from "../util/collections.js";
import { mergeSpans, splice } from "../util/text.js";
import { documentFrom, isMaskedCopy, STAND_IN, secretsIn } from "./masking.js";

/** The lines of a copy that hold secrets, by the line that the journal would store for them. */
function secretLines(copy: Document, memory: Memory): Map<string, { real: string }[]> {
  const { text } = copy;
  const secrets = secretsIn(copy, memory, memory.settings.notSecrets);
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
export function unmasked(stored: Document, copies: () => Document[], memory: Memory): Document {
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
