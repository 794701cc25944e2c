import { UPGRADE } from "../../layouts/letta-upgrade.js";
import { hrefTo, type Link, linksWhere } from "../../links/links.js";
import { type PlaceOf, relink } from "../../links/relocate.js";
import type { Document } from "../../markdown/document.js";
import { slugOf } from "../../markdown/parse.js";
import type { Memory } from "../../memory/memory.js";
import { type Edit, replace } from "../../memory/rule.js";
import { ancestorsOf, INDEX, inside, parentOf } from "../../util/paths.js";
import type { Replacement } from "../../util/text.js";

type Places = ReadonlyMap<string, string>;

/** A link to a folder that the move empties leads to the folder's new place, or to the index above its notes. */
function placesAfter(memory: Memory, moves: Places): Places {
  const staying = new Set(memory.paths.filter((path) => !moves.has(path)).flatMap(ancestorsOf));
  const folders = new Map<string, string>();
  for (const [from, to] of moves) {
    for (const folder of ancestorsOf(from).filter((each) => !staying.has(each) && !folders.has(each))) {
      const rest = from.slice(folder.length);
      folders.set(folder, to.endsWith(rest) ? to.slice(0, -rest.length) : inside(parentOf(to), INDEX));
    }
  }
  return new Map([...folders, ...moves]);
}

/** A wiki link as a Markdown link. One that several notes answer to becomes a link to each. */
function asMarkdown(memory: Memory, { text }: Document, link: Link, home: string, places: Places): Replacement {
  const { site, written, fragment, targets } = link;
  const end = text.indexOf("]]", site.end);
  const own = text.slice(site.end, end).replace(/^\\?\|/, "");
  const label = own || [UPGRADE.labelOf(written), ...fragment.split("#")].filter(Boolean).join(": ");
  const heading = fragment.split("#").at(-1)?.trim() ?? "";
  const anchor = heading && `#${heading.startsWith("^") ? encodeURIComponent(heading) : slugOf(heading)}`;
  const files = targets.filter(memory.has);
  const hrefs = (files.length > 0 ? files : targets).map((target) =>
    written ? hrefTo(home, places.get(target) ?? target) : "",
  );
  return { start: site.start - 2, end: end + 2, text: hrefs.map((href) => `[${label}](${href}${anchor})`).join(" / ") };
}

/** Keeps every link right and, in the notes that `converts` names, writes the wiki links as v2 does. */
export function linkEdits(memory: Memory, moves: Places, converts: (path: string) => boolean): Edit[] {
  const places = placesAfter(memory, moves);
  const placeOf: PlaceOf = (target) => (places.has(target) ? { path: places.get(target) as string } : undefined);
  return memory.documents(memory.markdownPaths).flatMap((document) => {
    const home = moves.get(document.path) ?? document.path;
    const editOf = (link: Link): Replacement | undefined =>
      link.site.kind === "wiki" && link.targets.length > 0 && converts(home)
        ? asMarkdown(memory, document, link, home, places)
        : relink(memory, document, link, home, placeOf);
    const links = linksWhere(memory, document, (link) => editOf(link) !== undefined);
    return links.map((link) => replace(document.path, editOf(link) as Replacement));
  });
}
