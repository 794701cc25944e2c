import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { seeded } from "../test/support/random.js";
import { git } from "./process.js";

const WORDS = `the a to of and when before after deploy review branch user prefers short answers tests fail
staging cache token budget key decision service owner migration rollback queue retry latency schema meeting
weekly never always because config release incident dashboard customer invoice draft café 部署 记忆 naïve`.split(/\s+/);

export const CORE = ["persona.md", "human.md", "project.md"];

/** Seeded prose. As in real memory, heading anchors and links quoted in code are rare: a few files in a hundred. */
export function writer(seed, { breakEvery = Number.POSITIVE_INFINITY, broken = (href) => `moved/${href}` } = {}) {
  const { below, chance, pick, times } = seeded(seed);
  const words = (count) => times(count, () => pick(WORDS)).join(" ");
  const sha = () => times(10, () => below(16).toString(16)).join("");
  const plain = () => `${words(8 + below(12))}.`;
  const sentence = () =>
    pick([
      plain,
      plain,
      () => `**${words(2)}**: ${words(6 + below(10))}.`,
      () => `${words(5)} \`src/${pick(WORDS)}.ts\` ${words(5)} (commit ${sha()}).`,
      () => `${words(6)} [${words(2)}](https://example.com/${sha()}) ${words(3)}.`,
    ])();

  let links = 0;
  const link = (from, to, anchor = "") => {
    const href = posix.relative(posix.dirname(from), to);
    return `[${words(2)}](${++links % breakEvery === 0 ? broken(href) : href}${anchor})`;
  };

  const list = () => times(3 + below(5), () => `- ${sentence()}`).join("\n");
  const quotedLink = () => (chance(0.03) ? "\n# [not a link](missing.md)" : "");
  const block = () =>
    pick([
      () => times(2 + below(4), sentence).join(" "),
      list,
      list,
      () => `\`\`\`sh\nnpm run ${pick(WORDS)} -- --since ${sha()}${quotedLink()}\n\`\`\``,
      () => ["| what | why |", "| --- | --- |", ...times(3, () => `| ${words(2)} | ${words(6)} |`)].join("\n"),
    ])();
  const see = (path, notes) => `See ${link(path, pick(notes), chance(0.01) ? "#summary" : "")}.`;
  const section = (path, notes, index) =>
    `## ${index ? `${words(2)} ${index}` : "Summary"}\n\n${block()}${chance(0.3) ? `\n\n${see(path, notes)}` : ""}\n`;
  const frontmatter = (name) => `---\nname: ${name}\ndescription: ${words(10)}\n---\n\n`;

  return {
    pick,
    note: (path, notes) =>
      frontmatter(posix.basename(path, ".md")) + times(2 + below(9), (index) => section(path, notes, index)).join("\n"),
    index: (path, targets) =>
      `# ${words(2)}\n\n${sentence()}\n\n${targets.map((to) => `- ${link(path, to)}: ${words(7)}\n`).join("")}`,
    skill: (name) => `${frontmatter(name)}${times(4, sentence).join("\n\n")}\n`,
    /** What an agent adds to a note in one turn. It always holds a link. */
    addition: (path, notes) => `\n${sentence()} ${see(path, notes)}\n`,
  };
}

/** As many notes as, with their indexes, the core files and the skills, come to about `files`. */
function notePaths(files) {
  const fanOut = Math.max(6, Math.ceil(Math.cbrt(files)));
  return Array.from({ length: Math.round(((files - 6) * fanOut) / (fanOut + 1 + 1 / fanOut)) }, (_, index) => {
    const folder = Math.floor(index / fanOut);
    return `area-${Math.floor(folder / fanOut)}/topic-${folder % fanOut}/note-${index}.md`;
  });
}

function indexesOf(notes) {
  const indexes = new Map();
  const list = (path, folder) => {
    const index = posix.join(folder, "MEMORY.md");
    if (!indexes.has(index)) {
      indexes.set(index, []);
      if (folder !== ".") list(index, posix.dirname(folder));
    }
    indexes.get(index).push(path);
  };
  for (const path of notes) list(path, posix.dirname(path));
  return indexes;
}

/** Writes and commits a MemFS v2 memory, the same for the same seed. It has no finding unless links are broken. */
export function generate(dir, files, seed, options) {
  const text = writer(seed, options);
  const notes = notePaths(files);
  // Git reads a file again at every status if it is as young as the index.
  const anHourAgo = Date.now() / 1000 - 3600;
  const write = (path, content) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
    utimesSync(join(dir, path), anHourAgo, anHourAgo);
  };
  for (const path of [...notes, ...CORE]) write(path, text.note(path, notes));
  for (const [path, targets] of indexesOf(notes)) write(path, text.index(path, targets));
  for (const name of ["deploying", "reviewing"]) write(`skills/${name}/SKILL.md`, text.skill(name));

  git(dir, "init", "-q", "-b", "main");
  git(dir, "add", "-A");
  git(dir, "commit", "-qm", "Start");
  git(dir, "repack", "-adq");
  return { dir, notes, text };
}
