import {
  commandLine,
  type Document,
  defineRule,
  describe,
  type Edit,
  joined,
  linksWhere,
  type Memory,
  note,
  only,
  parentOf,
  replace,
  retarget,
  shown,
  stemOf,
} from "../src/rule-api.js";

/** Moves a skill, keeps the links to it and from it, and gives it the frontmatter that a skill needs. */
function move(memory: Memory, skill: Document, to: string): Edit[] {
  const { path, frontmatter, eol } = skill;
  const edits: Edit[] = [{ kind: "move", path, to }];
  for (const document of memory.documents(memory.markdownPaths)) {
    const isMoved = document === skill;
    const affected = linksWhere(memory, document, ({ written, targets, site }) => {
      const isRelative = site.kind !== "wiki" && /^[^/~$]/.test(written);
      return (written !== "" && only(targets) === path) || (isMoved && isRelative);
    });
    for (const link of affected) {
      const target = link.targets[0] === path ? to : (link.targets[0] ?? joined(parentOf(path), link.written));
      edits.push(replace(document.path, retarget(document, link, isMoved ? to : document.path, target)));
    }
  }
  if (!frontmatter?.hasFields) {
    const lines = ["---", `name: ${stemOf(path)}`, `description: ${JSON.stringify(describe(skill))}`, "---", "", ""];
    edits.push(replace(path, { start: 0, end: 0, text: lines.join(eol) }));
  }
  return edits;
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
  repair: "Moves the file into its folder, keeps the links to and from it, and adds frontmatter if it has none.",
  repairsLast: true,
  instruction: () => "Write a skill as skills/NAME/SKILL.md, never as skills/NAME.md.",
  examples: { bad: { "skills/deploy.md": skill }, good: { "skills/deploy/SKILL.md": skill } },

  *check({ path }, memory) {
    if (!memory.layout.flatSkill?.test(path)) return;
    const folder = path.slice(0, -".md".length);
    const to = `${folder}/SKILL.md`;
    const document = memory.document(path);
    // These are notes about skills, or a skill whose name is unknown.
    const nameless = /^(readme|memory|skill|index|\.*)$/i.test(stemOf(path));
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
