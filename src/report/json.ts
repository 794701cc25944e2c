import type { Result } from "../engine/result.js";
import { isWindows } from "../util/system.js";
import { UNPRINTABLE } from "../util/text.js";

const escaped = (character: string): string =>
  character === "\n"
    ? character
    : character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** JSON that is also safe to print: it escapes what a terminal or a CI runner would act on. */
export const jsonText = (value: unknown, indent = 2): string =>
  `${JSON.stringify(value, undefined, indent)
    .replace(UNPRINTABLE, escaped)
    .replace(/##(?=\w*\[)/g, "#\\u0023")}\n`;

/** One line for a harness. PowerShell may pass it through a code page that has only ASCII in common with UTF-8. */
export const hookReply = (reply: object): string =>
  isWindows ? jsonText(reply, 0).replace(/[^\0-\x7f]/g, escaped) : jsonText(reply, 0);

export const resultJson = ({ layout, assumed, findings, summary }: Result): object => ({
  version: 1,
  layout,
  assumed,
  findings: findings.map(({ excerpt, ...fields }) => fields),
  summary,
});
