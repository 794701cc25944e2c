import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guard, lint, memoryTree } from "../src/index.js";
import { FACTS, Folder, folder, guarded, HEALTHY, note, PROJECT } from "./support/folder.js";
import { person, told } from "./support/home.js";
import { claudeNote, withHome } from "./support/views.js";

const page = (path) => readFileSync(`${PROJECT}/${path}`, "utf8");
const blocks = (path, language) =>
  Array.from(page(path).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")), ([, code]) => code);
const commandsOn = (path) => blocks(path, "sh").join("").split("\n").filter(Boolean);

const PAGES = ["README.md", ...readdirSync(`${PROJECT}/docs`).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);

/** A page's script as a file that imports the built package by its name. */
const asModule = (path) =>
  folder({ "example.mjs": blocks(path, "js")[0], "node_modules/memfs-doctor": `-> ${PROJECT}` }).path("example.mjs");

/** Without what differs from run to run. */
const steady = (text) =>
  text
    .replace(/\d{4}-\d\d-\d\d( \w+day)?|\d\d:\d\d/g, "WHEN")
    .replace(/\b[\da-f]{12}\b/g, "ID")
    .replace(/\/\S+\/memory\b/g, "MEMORY");

/** Runs a page's transcript, in which a line of three dots stands for any lines. */
function expectTranscript(path, place) {
  const steps = blocks(path, "console").join("").split(/^\$ /m).slice(1);
  expect(steps).not.toEqual([]);
  for (const [command, ...lines] of steps.map((step) => step.split(/(?<=\n)/))) {
    const literal = (line) => steady(line).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const pattern = lines.map((line) => (line === "...\n" ? "(.*\n)*" : literal(line))).join("");
    expect(steady(place.sh(command).stdout), command).toMatch(new RegExp(`^${pattern}$`));
  }
}

const team = (...facts) => claudeNote("team", facts.map((fact) => `- ${fact}`).join("\n"));
const KEPT = ["Invoices are kept in Postgres", "Staging is reset every night"];

/** Someone who has run the README's first command, and whose agent knows four facts. */
function protectedAgent() {
  const { home, project, claudeMemory: memory, call } = person();
  withHome(project, home);
  memory.write({
    "MEMORY.md": "- [Team](team.md)\n",
    "team.md": team("Releases go out on Tuesdays", "Dana runs billing", ...KEPT),
  });
  expect(project.sh(commandsOn("README.md")[0]).status).toBe(0);
  call("claude", "UserPromptSubmit");
  return { project, memory, call };
}

test("the README's day is real", () => {
  const { project, memory, call } = protectedAgent();
  const content = team("Releases go out on Fridays", ...KEPT, "Erin is on leave until March");
  call("claude", "PreToolUse", { tool_name: "Write", tool_input: { file_path: memory.path("team.md"), content } });
  memory.write({ "team.md": content });
  call("claude", "Stop");
  expectTranscript("README.md", project);
  expect(memory.read("team.md")).toBe(team("Releases go out on Tuesdays", ...KEPT));
});

test("the health view in the manual is real", () => {
  const { project, memory, call } = protectedAgent();
  memory.write({ "team.md": team("Likes tea") });
  expect(told(call("claude", "Stop"))).toContain("Dana runs billing");
  expectTranscript("docs/health.md", project);
});

test("the output of check in the manual is real", () =>
  expectTranscript("docs/commands.md", withHome(new Folder(PROJECT))));

/** A home with the command on its PATH, and a memory there that has lost text and has a long note. */
function reader(
  files = { ...HEALTHY, "human.md": note("human", `${FACTS}\n\n## Travel\n\nBy train.\n\n## Food\n\nRice.`) },
) {
  const home = folder();
  withHome(home, home).env.MEMORY_DIR = home.path("memory");
  const memory = home.at("memory").write(files);
  memory.git("init", "-q");
  memory.force().force(files["notes/tea.md"] ? { "notes/tea.md": note("tea", "") } : {});
  return home;
}

const expectToRun = (place, line) => expect(place.sh(line), line).toMatchObject({ status: 0, stderr: "" });

/** These need a server, a secret or special settings. The others are in ci, sharing and redact.test.js, and below. */
const NEEDS_MORE = /^docs\/(ci|move|secrets|settings)\.md$/;

test.each(PAGES.filter((path) => !NEEDS_MORE.test(path) && commandsOn(path).length > 0))(
  "the commands in %s run as printed",
  (path) => {
    const [home, old] = [
      reader(),
      () => reader({ "system/persona.md": "---\ndescription: Who I am\n---\nCareful.\n" }),
    ];
    for (const line of commandsOn(path)) expectToRun(line.includes(" migrate") ? old() : home, line);
  },
);

test("a repository gets its hook and its baseline, and a change to its settings is approved", () => {
  const home = reader({ ...HEALTHY, "a.md": note("a", "See [this](gone.md).") });
  const memory = home.at("memory");
  for (const line of commandsOn("docs/ci.md").filter((line) => /^memfs-doctor (install|baseline)/.test(line))) {
    expectToRun(home, line);
  }
  expect([memory.found(), memory.commit().status]).toEqual([[], 1]);
  expect(memory.sh(commandsOn("docs/settings.md")[0]).status).toBe(0);
});

test("the example of settings is valid", () => {
  expect(lint(memoryTree({ ".memfs-doctor.json": blocks("docs/settings.md", "json")[0] })).findings).toEqual([]);
});

test("the custom rules are enforced by the hook and the guard, and are in the prompt", () => {
  const repo = guarded({ ...HEALTHY, ".memfs-doctor.json": blocks("docs/custom-rules.md", "json")[0] });
  const content = note("a", "Ask pat@customer.example");
  const refusal = expect.stringMatching(/holds a customer's address.*Use the ticket's number/s);
  expect(guard(repo.dir, { path: "a.md", content })).toMatchObject({ allow: false, text: refusal });
  expect(repo.commit({ "a.md": content })).toMatchObject({ status: 1, output: refusal });
  expect(repo.doctor("prompt").stdout).toEqual(refusal);
  expect(repo.write({ "a.md": null, "people/a.md": note("a") }).found()).toContain("role-heading people/a.md");
});

test("the rule in code finds a deep heading", () => {
  const place = folder({ ...HEALTHY, "a.md": note("a", "### Fine\n\n#### Deep") });
  expect(place.json("check", "--rules", asModule("docs/custom-rules.md")).findings).toMatchObject([
    { rule: "shallow-headings", line: 7 },
  ]);
});

test("the manual and the source pass our own checks of links, anchors and secrets", () => {
  const inFolders = ["docs", "rules", "src", "test", "bench"].flatMap((top) =>
    readdirSync(`${PROJECT}/${top}`, { recursive: true }).map((path) => `${top}/${path}`),
  );
  const paths = [...readdirSync(PROJECT), ...inFolders].filter((path) =>
    /\.(md|ts|c?js|png|json|yml)$|pre-receive$/.test(path),
  );
  const tree = memoryTree(Object.fromEntries(paths.map((path) => [path, readFileSync(`${PROJECT}/${path}`)])));
  expect(lint(tree, undefined, { layout: "plain" }).findings).toEqual([]);
});

test("every page that the code or a message names exists", () => {
  const named = new Folder(PROJECT).git(
    "grep",
    "-ohE",
    "docs/[a-z-]+\\.md",
    "--",
    "src",
    "rules",
    "scripts",
    "bench",
    "*.yml",
  );
  expect(PAGES).toEqual(expect.arrayContaining(named.split("\n")));
});
