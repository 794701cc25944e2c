import type { Result } from "../engine/result.js";
import { UNPRINTABLE } from "../util/text.js";

export const escaped = (character: string): string =>
  character === "\n"
    ? character
    : character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** JSON that is also safe to print: it escapes what a terminal or a CI runner would act on. */
export const jsonText = (value: unknown, indent = 2): string =>
  `${JSON.stringify(value, undefined, indent)
    .replace(UNPRINTABLE, escaped)
    .replace(/##(?=\w*\[)/g, "#\\u0023")}\n`;

export const resultJson = ({ layout, assumed, findings, summary }: Result): object => ({
  version: 1,
  layout,
  assumed,
  findings: findings.map(({ excerpt, ...fields }) => fields),
  summary,
});
