import { isRecord } from "../util/collections.js";
import { grayMatter } from "../util/lazy.js";
import type { FieldLine, Frontmatter } from "./frontmatter.js";

const MAX_QUOTED_LINES = 100;
const MAX_YAML_CHARACTERS = 32 * 1024;

/** A value that YAML reads as just the text that is written. */
const isPlainValue = (value: string): boolean =>
  /^[\w\u00c0-\uffff(/.]/.test(value) && !/:(\s|$)|\s#|[\0-\x1f\x7f-\x9f]/.test(value);

const isSimplyQuoted = (value: string): boolean => /^"[^"\\\0-\x1f]*"$/.test(value);

export function parseYaml(lines: readonly string[]): Record<string, unknown> | undefined {
  const source = lines.join("\n");
  if (source.length > MAX_YAML_CHARACTERS) return undefined;
  const parse = grayMatter();
  try {
    // Our own opening line names no language, so gray-matter never runs the text as code. Passing options keeps it
    // from caching, which would hide an error the second time.
    const { data } = parse(`---\n${source}\n---\n`, { language: "yaml" });
    return isRecord(data) ? data : undefined;
  } catch {
    // Whatever the parser throws, the text is no valid YAML.
    return undefined;
  }
}

/** Whether the lines are distinct `key: value` pairs, perhaps one level deep, that YAML takes as they are. */
export function isSimpleYaml({ lines }: Frontmatter): boolean {
  const keys = new Set<string>();
  let parent = "";
  for (const { text, key, value } of lines.filter((line) => line.text.trim())) {
    const nested = text.startsWith(" ");
    const name = nested ? `${parent}.${key}` : key;
    if (!/^( {2})?\w[\w-]*:( |$)/.test(text) || keys.has(name) || (nested && !(parent && value))) return false;
    if (value && !isPlainValue(value) && !isSimplyQuoted(value)) return false;
    keys.add(name);
    if (!nested) parent = value ? "" : key;
  }
  return true;
}

/** The lines whose value YAML rejects, or cuts short, for lack of quotes. */
export function linesNeedingQuotes({ lines }: Frontmatter): FieldLine[] {
  let valueIndent = Number.POSITIVE_INFINITY;
  return lines.slice(0, MAX_QUOTED_LINES).filter((line, index) => {
    const indent = line.text.search(/\S/);
    // A line under a key that has a value is more of that value, whatever it looks like.
    if (indent < 0 || indent > valueIndent) return false;
    valueIndent = line.value ? indent : Number.POSITIVE_INFINITY;
    const wraps = (lines[index + 1]?.text.search(/\S/) ?? -1) > indent;
    if (!line.isField || !line.value || wraps || isPlainValue(line.value)) return false;
    const read = parseYaml([`value: ${line.value}`]);
    const isProse = line.key === "name" || line.key === "description";
    return !read || (isProse && !/^["'>|]/.test(line.value) && read.value !== line.value);
  });
}
