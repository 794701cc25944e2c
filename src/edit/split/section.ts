import { named } from "../../engine/mask.js";
import type { Block } from "../../markdown/blocks.js";
import { slugOf } from "../../markdown/parse.js";
import { DoctorError } from "../../util/errors.js";
import { didYouMean, digits, listed, shown } from "../../util/text.js";
import { slugsOf } from "./anchors.js";
import { holdsSecret, plain } from "./names.js";
import type { Cut, Source } from "./source.js";

/** The headings that a user may mean: by title, or by fragment, which tells equal titles apart. */
function headingsNamed({ blocks, document }: Source, name: string): Block[] {
  const slugs = slugsOf(document, document.markdown.headings);
  const title = name.replace(/^#+ +/, "").trim().normalize();
  const tests = [
    ({ heading }: Block) => heading?.title.normalize() === title,
    ({ heading }: Block) => !!heading && `#${slugs.get(heading)}` === title.toLowerCase(),
    ({ heading }: Block) => !!heading && slugOf(title) !== "" && slugOf(heading.title) === slugOf(title),
  ];
  return tests.map((test) => blocks.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** The section with this heading, subsections and all. Nothing if it has moved already. */
export function sectionNamed(source: Source, name: string): Cut | undefined {
  const { blocks, document, memory } = source;
  const file = named(document.path, memory);
  const isSafe = (block: Block): boolean => !!block.heading && !holdsSecret(memory, document, block);
  const found = headingsNamed(source, name);
  const [first] = found;
  if (!first) {
    const label = `[${plain(name).toLowerCase()}`;
    if (blocks.some((block) => source.isPointer(block) && source.textOf(block).toLowerCase().includes(label))) return;
    const titles = blocks.filter(isSafe).map(({ heading }) => heading?.title ?? "");
    const others = titles.length > 0 ? `Its headings are ${listed(titles.map(shown), 12)}` : "It has no headings";
    throw new DoctorError(`${file} has no section ${named(name, memory)}${didYouMean(name, titles)}. ${others}`);
  }
  if (found.length > 1) {
    const slugs = slugsOf(document, document.markdown.headings);
    const fragments = found.filter(isSafe).map(({ heading }) => `'#${heading && slugs.get(heading)}'`);
    throw new DoctorError(`${file} has ${found.length} such sections. Name one as ${listed(fragments, 12)}`);
  }
  const after = blocks.slice(blocks.indexOf(first));
  const end = after.findIndex((block) => block !== first && (block.heading?.depth ?? 7) <= (first.heading?.depth ?? 0));
  const section = end < 0 ? after : after.slice(0, end);
  if (!section.every(source.fits)) {
    throw new DoctorError(`that section has a block that no note of ${digits(source.limit)} characters can hold`);
  }
  return { source, blocks: section.slice(0, section.findLastIndex((block) => !source.isPointer(block)) + 1 || 1) };
}
