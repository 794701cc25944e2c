import type { Root } from "mdast";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { remarkFrontmatter, remarkParse, unified } from "../util/lazy.js";
import { shown } from "../util/text.js";

const processor = once(() => unified().unified().use(remarkParse().default).use(remarkFrontmatter().default));

/** `refusal` is our own parser's. What is too much for that one would keep remark-parse busy for minutes. */
export function parseSyntaxTree(path: string, text: string, refusal: string | undefined): Root {
  if (refusal) throw new DoctorError(`${shown(path)} cannot be parsed for a rule: it has ${refusal}`);
  return processor().parse(text);
}
