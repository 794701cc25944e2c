import {
  ancestorsOf,
  codePoints,
  type Document,
  defineRule,
  fieldValue,
  frontmatterHint,
  groupBy,
  isSimpleYaml,
  isSkillName,
  isVendored,
  linesNeedingQuotes,
  MAX_SKILL_NAME,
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

const MAX_LENGTHS = { description: 1024, compatibility: 500 };

const isSkillFile = (path: string): boolean => nameOf(path) === "SKILL.md";

/** A pattern for new skills, which is not meant to be loaded. */
const isTemplate = (path: string): boolean => /(?:^|\/)(?:templates?|examples?)\//i.test(parentOf(path));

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
  const isSimple = isSimpleYaml(frontmatter);
  const yaml = isSimple ? undefined : parseYaml(frontmatter.lines.map((line) => line.text));
  // Letta reads what is not YAML line by line.
  const valueAt = (key: string): string => {
    const value = yaml?.[key];
    return (typeof value === "string" ? value : unquoted(fieldValue(frontmatter, key) ?? "")).trim();
  };
  if (!isSimple && !yaml) {
    const hint = 'Write each key once, and put a value that holds ": " in double quotes';
    yield about(linesNeedingQuotes(frontmatter)[0]?.key ?? "", "has frontmatter that is not valid YAML", hint);
  }
  const name = valueAt("name");
  const rename = isSkillName(folder)
    ? `Write: name: ${folder}`
    : `Give the skill and its folder one name, of up to ${MAX_SKILL_NAME} lower-case letters, digits and single hyphens`;
  if (!name) yield about("name", "has no name", rename);
  else if (!isSkillName(name))
    yield about("name", `has the name ${shown(name)}, which is not a valid skill name`, rename);
  else if (name.normalize() !== folder.normalize())
    yield about("name", `has the name ${shown(name)}, not its folder's`, rename);

  if (!valueAt("description"))
    yield about("description", "has no description", "Add a line description: what it does, and when to use it");
  for (const [key, most] of Object.entries(MAX_LENGTHS)) {
    const length = codePoints(valueAt(key));
    if (length > most) yield about(key, `has a ${key} of ${overLimit(length, most)}`, "Move the details into the body");
  }
}

export default defineRule({
  id: "skill-frontmatter",
  level: "warn",
  appliesTo: ({ flatSkill }) => flatSkill !== undefined,
  summary:
    "Each skill is under skills/, with a SKILL.md whose name and description follow the Agent Skills specification.",
  why: "The agent picks a skill by its name and description. The name is its folder's, in up to 64 lower-case letters, digits and hyphens; the description has up to 1,024 characters, and a compatibility up to 500. The frontmatter is valid YAML.",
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
      // Below a skill, it is one of that skill's own files.
      if (isVendored(path) || ancestorsOf(parentOf(path)).some((folder) => memory.has(`${folder}/SKILL.md`))) continue;
      if (skillFolderOf(path)) yield* problemsIn(document);
      else if (!path.startsWith(".") && !isTemplate(path)) {
        const hint = `Move its folder to ${shown(`skills/${nameOf(parentOf(path)) || "NAME"}`)}`;
        yield { path, message: `${shown(path)} is outside skills/, so it is never loaded as a skill`, hint };
      }
    }
  },
});
