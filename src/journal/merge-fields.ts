// Puts back the frontmatter that a change took from a file.
import { unquoted } from "../markdown/frontmatter.js";

const nameOf = (field: string): string => field.split(":")[0] ?? "";

/** Each top-level field, with the lines that continue it. */
const fieldsOf = (head: string): string[] => head.match(/^[^\s#-].*:.*[\r\n]+(?:[ \t-](?!--).*[\r\n]+)*/gm) ?? [];

const ONE_LINE_DESCRIPTION = /^description:[ \t]*(?![|> \t])(.*)$(?![\r\n]+[ \t])/m;

/** A note that holds both texts is described by both descriptions. */
function withBothDescriptions(old: string, made: string, current: string): string {
  const [was, became, is] = [old, made, current].map((head) => ONE_LINE_DESCRIPTION.exec(head)?.[1]?.trim());
  if (!was || is === undefined || was === became || is.includes(unquoted(was))) return current;
  const both = [is, was].map(unquoted).filter(Boolean).join("; ");
  const isPlain = unquoted(is) === is && unquoted(was) === was;
  return current.replace(ONE_LINE_DESCRIPTION, () => `description: ${isPlain ? both : JSON.stringify(both)}`);
}

/** Each argument is a frontmatter block, or "". Fields that are gone come back. Of any other, the newer value stays. */
export function mergedFields(old: string, made: string, current: string, takesBack = false): string {
  if (!current) return made ? "" : old;
  if (takesBack && made.replaceAll("\r", "") === current.replaceAll("\r", "")) return old;
  const present = new Set(fieldsOf(made + current).map(nameOf));
  const gone = fieldsOf(old).filter((field) => !present.has(nameOf(field)));
  const closing = current.lastIndexOf("---");
  return withBothDescriptions(old, made, current.slice(0, closing)) + gone.join("") + current.slice(closing);
}
