import {
  asSkill,
  commandLine,
  type Document,
  defineRule,
  type Edit,
  inside,
  isVendored,
  type Memory,
  moveFiles,
  nameOf,
  note,
  originalOfCopy,
  parentOf,
  replace,
  shown,
  skillNameFor,
  stemOf,
} from "../src/rule-api.js";

/** Moves a skill, keeps the links to it and from it, and gives it the frontmatter that a skill needs. */
function move(memory: Memory, skill: Document, to: string): Edit[] {
  const links = moveFiles(memory, new Map([[skill.path, to]])).filter(({ path }) => !isVendored(path));
  return [...links, ...asSkill(skill, nameOf(parentOf(to))).map((edit) => replace(skill.path, edit))];
}

const skill = note("deploy", "Ships a release", "Tag, then push.");

export default defineRule({
  id: "skill-layout",
  level: "block",
  appliesTo: ({ flatSkill }) => flatSkill !== undefined,
  reads: "file",
  covers: "every path",
  summary: "A skill is a folder: skills/NAME/SKILL.md.",
  why: "Letta loads skills only from folders, and rejects a Markdown file directly under skills/.",
  repair:
    "Moves the file into its folder, keeps the links to and from it, and gives it a valid name and a description.",
  repairsLast: true,
  instruction: () => "Write a skill as skills/NAME/SKILL.md, never as skills/NAME.md.",
  examples: { bad: { "skills/deploy.md": skill }, good: { "skills/deploy/SKILL.md": skill } },

  *check({ path }, memory) {
    if (!memory.layout.flatSkill?.test(path)) return;
    const name = skillNameFor(stemOf(path));
    const folder = inside(parentOf(path), name);
    const to = `${folder}/SKILL.md`;
    const document = memory.document(path);
    // These are notes about skills, or a skill whose name is unknown.
    const nameless = /^(readme|memory|skill|index|)$/.test(name) || originalOfCopy(path);
    let hint = `Run: ${commandLine(["mkdir", "-p", folder], ["mv", path, to])}`;
    if (nameless) hint = "Move it to skills/NAME/SKILL.md if it is a skill, and out of skills/ if it is not";
    else if (memory.has(to)) hint = `Add its text to ${shown(to)}, then delete it`;
    yield {
      message: `${shown(path)} is a file, but a skill must be a folder`,
      hint,
      fix: document && !nameless ? () => move(memory, document, to) : undefined,
    };
  },
});
