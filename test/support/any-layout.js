import { token } from "./random.js";

const NAMES = ["tea", "pot", "user_tea", "green-tea", "Tea"];
const FOLDERS = ["", "", "notes/", "system/", "memory/", "notes/deep/", "skills/brew/", "private/"];
const SPECIAL = [
  "MEMORY.md",
  "notes/MEMORY.md",
  "USER.md",
  "memory_summary.md",
  "skills/brew/SKILL.md",
  "notes/package.json",
];

/** Random files whose few names collide, so that one file often breaks, mends or takes over another's link. */
export function randomFiles({ pick, chance, times, below }) {
  const path = () => (chance(0.25) ? pick(SPECIAL) : `${pick(FOLDERS)}${pick(NAMES)}.md`);
  const fragment = () => (chance(0.3) ? `#${pick(["green", "black", "Green"])}` : "");
  const line = () =>
    pick([
      () => `[a](${pick(["", "", "../", "/", "./"])}${path()}${fragment()})`,
      () => `[a](${pick(NAMES)}.md${fragment()})`,
      () => `[[${pick([...NAMES, "notes/tea", "kettle"])}${fragment()}]]`,
      () => `[f](${pick(["notes/", "notes/deep", "src/pot.js", "../src/pot.js", "private/"])})`,
      () => `See ${path()}.`,
      () => `## ${pick(["Green", "Black"])}`,
      () => (chance(0.15) ? token(below(3)) : "Plain words."),
      () => (chance(0.05) ? "Long line. ".repeat(400) : "More words."),
    ])();
  const header = (name) =>
    pick([
      `---\nname: ${name}\ndescription: About it\n---\n`,
      `---\nname: ${name}\ndescription: About it\n---\n`,
      "---\ndescription: About it\n---\n",
      "",
    ]);
  const text = (at) =>
    `${at.endsWith("MEMORY.md") ? "" : header(pick([...NAMES, "kettle"]))}${times(1 + below(5), line).join("\n\n")}\n`;
  const fresh = () => {
    const at = path();
    return { [at]: text(at) };
  };

  return {
    start: () => Object.assign({ "MEMORY.md": text("MEMORY.md") }, ...times(10, fresh)),
    /** The files that one step changes. `null` removes one. */
    step(files) {
      const at = pick(Object.keys(files));
      const old = files[at];
      return pick([
        fresh,
        fresh,
        () => ({ [at]: null }),
        () => ({ [at]: null, [path()]: old }),
        () => ({ [at]: text(at) }),
        () => ({ [at]: `${old}\n${line()}\n` }),
        () => ({ [at]: `${old}\n${line()}\n` }),
        () => ({ [at]: old.replace(/name: .*/, `name: ${pick([...NAMES, "kettle"])}`) }),
        () => ({ [at]: old.replace(/^## .*\n/m, "") }),
        () => ({ [at]: old.replace(/^\[.*\n/m, "") }),
      ])();
    },
  };
}
