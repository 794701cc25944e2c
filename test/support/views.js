// Memories with a past, for the tests of the health view and the report.
import { BIN, FACTS, folder, HEALTHY, note, repository } from "./folder.js";
import { seeded } from "./random.js";

/** Gives a folder a home of its own, and our command on its PATH, so that printed lines can be run. */
export function withHome(place, home = folder()) {
  home.write({ "bin/memfs-doctor": `-> ${BIN}` });
  Object.assign(place.env, { HOME: home.dir, PATH: `${home.path("bin")}:${process.env.PATH}`, TZ: "UTC" });
  return place;
}

/** Commits past any hook, at a date or so many days ago. */
export function commitAt(repo, when, files, { by = "Agent", message = "Update" } = {}) {
  const date = new Date(typeof when === "number" ? Date.now() - when * 86_400_000 : when).toISOString();
  repo.write(files).git("add", "-A");
  const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_AUTHOR_NAME: by };
  repo.run("git", ["commit", "-qm", message, "--no-verify"], { env });
  return repo;
}

/** Adds many commits at once. Each is `{ time, files }`, and may have `by` and `message`. */
export function importCommits(repo, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(({ time, files, by = "Agent", message = "Update" }, index) =>
    [
      `commit refs/heads/main\ncommitter ${by} <agent@example.com> ${Math.floor(time / 1000)} +0000\n${data(message)}`,
      index === 0 ? "from refs/heads/main^0\n" : "",
      ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    ].join(""),
  );
  repo.run("git", ["fast-import", "--quiet"], { input: stream.join("") });
  repo.git("reset", "-q", "--hard");
  return repo;
}

const WORDS = "review deploy branch tea staging cache budget owner queue retry schema release invoice draft".split(" ");

/** Lines that differ from those of any other seed. */
export function prose(lines, seed = 1) {
  const { pick, times } = seeded(seed);
  return times(lines, () => `- ${times(9, () => pick(WORDS)).join(" ")}.\n`).join("");
}

export const numbers = (length) => Array.from({ length }, (_, index) => index);

/** A Letta memory whose `human.md` was overwritten, two commits ago. */
export function wiped() {
  const repo = commitAt(withHome(repository(null)), 3, HEALTHY);
  commitAt(repo, 2, { "human.md": note("human", "Likes tea.") });
  return commitAt(repo, 1, { "notes/tea.md": `${HEALTHY["notes/tea.md"]}Never with milk.\n` });
}

export const LOST_LINE = FACTS.split("\n")[0];

/** A Claude Code memory at its own place, for a project folder `name` in the same home. */
export function claudeMemory(files, name = "shop") {
  const home = folder({ [`${name}/README.md`]: "A project.\n" });
  const project = withHome(home.at(name), home);
  const place = `.claude/projects/${project.dir.replace(/[^a-zA-Z\d]/g, "-")}`;
  home.write({ [`${place}/session.jsonl`]: `${JSON.stringify({ cwd: project.dir })}\n` });
  return { home, project, memory: home.at(`${place}/memory`).write(files) };
}

export const claudeNote = (name, body = "Nothing yet.") =>
  `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n${body}\n`;

/** So many notes, each with a line in the index. */
export const claudeNotes = (amount, body) => ({
  "MEMORY.md": numbers(amount)
    .map((index) => `- [Note ${index}](note-${index}.md)\n`)
    .join(""),
  ...Object.fromEntries(
    numbers(amount).map((index) => [`note-${index}.md`, claudeNote(`note-${index}`, body?.(index))]),
  ),
});
