import { printable } from "../../util/text.js";

/** Text that is already markup. Everything else is escaped on its way into a page. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === undefined
    ? ""
    : printable(String(part)).replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);
}

export const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((string, index) => string + render(parts[index])).join(""));
