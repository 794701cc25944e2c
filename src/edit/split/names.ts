import { secretSpans } from "../../engine/mask.js";
import type { Block } from "../../markdown/blocks.js";
import type { Document } from "../../markdown/document.js";
import type { Memory } from "../../memory/memory.js";
import { stemOf } from "../../util/paths.js";
import { UNPRINTABLE } from "../../util/text.js";

const MAX_NAME = 40;
const MAX_TITLE = 60;

/** Cut after a whole word, where there is one. */
function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length
    ? characters
        .slice(0, length)
        .join("")
        .replace(/[ -][^ -]*$/, "")
    : text;
}

/** Letters and digits of any script, which every file system takes. */
export function slugFor(title: string): string {
  const words =
    title
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return shortened(words.join("-"), MAX_NAME);
}

/** A new note is named after the file that it came from, so it takes no name that means something to a harness. */
export function prefixFor(memory: Memory, path: string): string {
  const stem = (secretSpans(path, memory).length === 0 && slugFor(stemOf(path))) || "note";
  return memory.layout.isAppendOnly?.(path) ? `from-${stem}-` : `${stem}-`;
}

export const holdsSecret = (memory: Memory, { secrets, text }: Document, { start, end }: Block): boolean =>
  secrets.some((secret) => secret.start < end && start < secret.end) ||
  secretSpans(text.slice(start, end), memory).length > 0;

/** Words that need no escaping in a link's label or in frontmatter. */
export const plain = (title: string): string =>
  shortened(
    title
      .replace(UNPRINTABLE, " ")
      .replace(/(?:[[\]<>`*\\|"#\s]|:(?![\p{L}\p{N}/]))+/gu, " ")
      .trim(),
    MAX_TITLE,
  );

/** The titles of the highest headings among some blocks, without any that holds a secret. */
export function titlesOf(memory: Memory, document: Document, blocks: readonly Block[]): string[] {
  const headings = blocks.filter(({ heading }) => heading);
  const top = headings.reduce((least, { heading }) => Math.min(least, heading?.depth ?? least), 6);
  return headings
    .filter((block) => block.heading?.depth === top && !holdsSecret(memory, document, block))
    .map(({ heading }) => plain(heading?.title ?? ""))
    .filter(Boolean);
}
