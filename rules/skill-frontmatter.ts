import {
  codePoints,
  type Document,
  defineRule,
  type Frontmatter,
  fieldValue,
  frontmatterHint,
  groupBy,
  isSimpleYaml,
  nameOf,
  note,
  overLimit,
  type Problem,
  parentOf,
  parseYaml,
  shown,
  skillFolderOf,
  unquoted,
} from "../src/rule-api.js";

const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;

const isSkillFile = (path: string): boolean => nameOf(path) === "SKILL.md";

const isSkillName = (name: string): boolean =>
  name.length <= MAX_NAME &&
  name === name.toLowerCase() &&
  /^[\da-z\u00df-\uffff]+(-[\da-z\u00df-\uffff]+)*$/.test(name);

/** As YAML where it is YAML, and otherwise line by line, as Letta does. */
function valuesOf(frontmatter: Frontmatter): string[] {
  const yaml = isSimpleYaml(frontmatter) ? undefined : parseYaml(frontmatter.lines.map((line) => line.text));
  return ["name", "description"].map((key) => {
    const value = yaml?.[key];
    return (typeof value === "string" ? value : unquoted(fieldValue(frontmatter, key) ?? "")).trim();
  });
}

function* problemsIn({ path, frontmatter }: Document): Generator<Problem> {
  const folder = nameOf(parentOf(path));
  const about = (key: string, fault: string, hint: string): Problem => {
    const line = frontmatter?.lines.find((each) => each.key === key);
    return { path, start: line?.start, end: line?.end, key, message: `${shown(path)} ${fault}`, hint };
  };
  if (!frontmatter?.closing || !frontmatter.hasFields) {
    const hint = frontmatterHint([`name: ${shown(folder)}`, "description: what it does, and when to use it"]);
    return yield about("", "has no frontmatter", hint);
  }
  const [name = "", description = ""] = valuesOf(frontmatter);
  const rename = isSkillName(folder)
    ? `Write: name: ${folder}`
    : `Give the skill and its folder one name, of up to ${MAX_NAME} lower-case letters, digits and single hyphens`;
  if (!name) yield about("name", "has no name", rename);
  else if (!isSkillName(name))
    yield about("name", `has the name ${shown(name)}, which is not a valid skill name`, rename);
  else if (name.normalize() !== folder.normalize())
    yield about("name", `has the name ${shown(name)}, not its folder's`, rename);

  if (!description)
    yield about("description", "has no description", "Add a line description: what it does, and when to use it");
  else if (codePoints(description) > MAX_DESCRIPTION) {
    const size = overLimit(codePoints(description), MAX_DESCRIPTION);
    yield about("description", `has a description of ${size}`, "Move the details into the body");
  }
}

export default defineRule({
  id: "skill-frontmatter",
  level: "warn",
  appliesTo: ({ flatSkill }) => flatSkill !== undefined,
  summary:
    "Each skill is under skills/, with a SKILL.md whose name and description follow the Agent Skills specification.",
  why: "The agent picks a skill by its name and description. The name is its folder's, in up to 64 lower-case letters, digits and hyphens; the description has up to 1,024 characters.",
  instruction: () =>
    "Give each SKILL.md frontmatter with a description, and a name that is its folder's: lower case, with hyphens.",
  examples: {
    bad: { "skills/deploy/SKILL.md": note("Deploy Steps", "Ships a release", "Tag, then push.") },
    good: { "skills/deploy/SKILL.md": note("deploy", "Ships a release", "Tag, then push.") },
  },

  isAffectedBy: ({ touched }) => [...touched].some((path) => path.includes("skills/") || isSkillFile(path)),

  *check(memory) {
    for (const [folder, paths] of groupBy(memory.paths, skillFolderOf)) {
      if (!folder || nameOf(folder).startsWith(".") || paths.some(isSkillFile)) continue;
      const path = `${folder}/SKILL.md`;
      const [twin] = memory.twinsOf(path);
      const hint = twin ? `Rename ${shown(twin)} to SKILL.md` : `Create ${shown(path)}, with a name and a description`;
      yield { path, message: `the skill folder ${shown(folder)} has no SKILL.md`, hint };
    }
    for (const document of memory.documents(memory.markdownPaths.filter(isSkillFile))) {
      const { path } = document;
      if (document.tooLarge || memory.layout.flatSkill?.test(path)) continue;
      if (skillFolderOf(path)) yield* problemsIn(document);
      else if (!path.startsWith(".")) {
        const hint = `Move its folder to ${shown(`skills/${nameOf(parentOf(path)) || "NAME"}`)}`;
        yield { path, message: `${shown(path)} is outside skills/, so it is never loaded as a skill`, hint };
      }
    }
  },
});
