import { HEALTHY, note } from "./folder.js";

/** A healthy memory in which each word of prose is unique, so that a lost one shows. */
export function wordyMemory() {
  let next = 0;
  const words = () => `w${next++} w${next++} w${next++}`;
  const page = (name, links = "") =>
    `---\nname: ${name}\ndescription: ${words()}\n---\n\n## Green tea\n\n${words()} ${links}\n`;
  const files = {
    ...HEALTHY,
    "MEMORY.md": `# ${words()}\n\n- [Notes](notes/MEMORY.md)\n- [Ops](ops/)\n`,
    "human.md": page("human", "[t](notes/tea.md#green-tea) [[deploy]]"),
    "notes/MEMORY.md": `${words()}\n\n- [Tea](tea.md)\n- [Pot](my%20pot.md)\n`,
    "notes/tea.md": page("tea", "[d](../ops/deploy.md) [s](../skills/brew/SKILL.md)"),
    "notes/my pot.md": page("pot"),
    "ops/MEMORY.md": "- [Deploy][d]\n\n[d]: deploy.md\n",
    "ops/deploy.md": page("deploy", "[h](human.md)"),
    "skills/brew/SKILL.md": note("brew", words()),
  };
  return { files, words };
}

/** One random mishap, of the kinds that agents and editors cause. */
export function damage(files, { pick }, words) {
  const path = pick(Object.keys(files).filter((each) => typeof files[each] === "string"));
  const text = files[path];
  const name = words().split(" ")[0];
  const change = pick([
    () => ({ [path]: text.replace(/^---\n[\s\S]*?\n---\n/, "") }),
    () => ({ [path]: text.replace("\n---\n", `\ntags:\n  - ${words()}\n# ${words()}\n---\n`) }),
    () => ({ [path]: text.replace(/description: /, `description: >\n  ${words()}\n  `) }),
    () => ({
      [path]: text.replace(
        /^name: .*\n/m,
        pick(["", 'name: ""\n', `Name: ${words()}\n`, `name: a\nname: ${words()}\n`]),
      ),
    }),
    () => ({ [path]: text.replace("\n---\n", pick(["\n", "\n--- \n"])) }),
    () => ({ [path]: `${pick(["\ufeff", "\n", `---\ntitle: ${words()}\n---\n`])}${text.replace("\ufeff", "")}` }),
    () => ({ [path]: text.replace(/\r?\n/g, "\r\n") }),
    () => ({ [path]: Buffer.from(`\ufeff${text.replace("\ufeff", "")}`, "utf16le") }),
    () => ({ [path]: text.trimEnd() }),
    () => ({ [path]: text.replace("#green-tea", "#Green_Tea").replace("tea.md", "Tea.md") }),
    () => ({ [path]: text.replace("## Green tea", "## Black tea") }),
    () => ({ [path]: text.replace(/^- \[.*\n/m, "") }),
    () => ({ [path]: null }),
    () => ({ [path]: null, [`${pick(["notes", "ops", "new"])}/${name}.md`]: text }),
    () => ({ [`${pick(["notes", "new", "new/deep"])}/${name} (1).md`]: `# ${words()}\n` }),
    () => ({
      [`skills/${name}.md`]: `${words()} [t](../notes/tea.md)\n`,
      "persona.md": note("persona", `[s](skills/${name}.md)`),
    }),
  ])();
  return Object.fromEntries(Object.entries({ ...files, ...change }).filter(([, content]) => content !== null));
}
