// What the Agent Skills specification asks of a skill.
import type { Document } from "../markdown/document.js";
import { declaredName } from "../markdown/frontmatter.js";
import { linesNeedingQuotes } from "../markdown/yaml.js";
import { looseName } from "../util/paths.js";
import { codePoints, type Replacement } from "../util/text.js";
import { describe } from "./field-repair.js";
import { blankField, quotedLine, yamlField } from "./yaml-fields.js";

export const MAX_SKILL_NAME = 64;

export const isSkillName = (name: string): boolean =>
  codePoints(name) <= MAX_SKILL_NAME &&
  name === name.toLowerCase() &&
  /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name.normalize());

/** The valid name that is nearest to a file's. "" if it has no letter or digit. */
export const skillNameFor = (stem: string): string =>
  [...looseName(stem).replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, MAX_SKILL_NAME).join("").replace(/^-|-$/g, "");

/** The edits that give a file the frontmatter of the skill with this name. A name of other words becomes its title. */
export function asSkill(document: Document, name: string): Replacement[] {
  const { frontmatter, eol } = document;
  const insert = (at: number, lines: string[]): Replacement => ({
    start: at,
    end: at,
    text: lines.map((line) => line + eol).join(""),
  });
  const wanted = { name: `name: ${name}`, description: `description: ${JSON.stringify(describe(document))}` };
  if (!frontmatter?.hasFields) return [insert(0, ["---", ...Object.values(wanted), "---", ""])];

  const oldName = declaredName(frontmatter);
  const [nameLine, wrapped] = yamlField(frontmatter, "name");
  const lines = new Map(linesNeedingQuotes(frontmatter).map((line) => [line, quotedLine(line)]));
  const blank = blankField(frontmatter, "description");
  if (blank) lines.set(blank, wanted.description);
  const isRenamed = nameLine && !wrapped && oldName !== name;
  if (isRenamed) lines.set(nameLine, wanted.name);

  const missing = Object.entries(wanted).flatMap(([key, line]) => (yamlField(frontmatter, key).length > 0 ? [] : line));
  const title = isRenamed && ![name, ""].includes(skillNameFor(oldName)) ? [`# ${oldName}`, ""] : [];
  const after = [...(frontmatter.closing ? [] : ["---"]), ...title];
  const isEnded = /[\r\n]/.test(document.text.charAt(frontmatter.end - 1));
  return [
    insert(frontmatter.opening.next, missing),
    ...Array.from(lines, ([{ start, end }, text]) => ({ start, end, text })),
    insert(frontmatter.end, after.length > 0 && !isEnded ? ["", ...after] : after),
  ].filter(({ text }) => text !== "");
}
