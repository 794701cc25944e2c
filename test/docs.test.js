import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { guard, lint, memoryTree } from "../src/index.js";
import { BIN, FACTS, Folder, folder, guarded, HEALTHY, note, PROJECT } from "./support/folder.js";

const page = (path) => readFileSync(`${PROJECT}/${path}`, "utf8");
const blocks = (path, language) =>
  Array.from(page(path).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")), ([, code]) => code);

/** A page's script as a file that imports the built package by its name. */
const asModule = (path) =>
  folder({ "example.mjs": blocks(path, "js")[0], "node_modules/memfs-doctor": `-> ${PROJECT}` }).path("example.mjs");

test("the README's output is real", () => {
  const [, args, output] = /^\$ memfs-doctor (.*)\n([\s\S]*)/.exec(blocks("README.md", "console")[0]);
  expect(new Folder(PROJECT).doctor(...args.split(" ")).stdout).toBe(output);
});

/** A home with the command on its PATH, and a memory there that has lost text and has a long note. */
function reader(
  files = { ...HEALTHY, "human.md": note("human", `${FACTS}\n\n## Travel\n\nBy train.\n\n## Food\n\nRice.`) },
) {
  const home = folder({ "bin/memfs-doctor": `-> ${BIN}` });
  home.env = { HOME: home.dir, PATH: `${home.path("bin")}:${process.env.PATH}`, MEMORY_DIR: home.path("memory") };
  const memory = home.at("memory").write(files);
  memory.git("init", "-q");
  memory.force().force(files["notes/tea.md"] ? { "notes/tea.md": note("tea", "") } : {});
  return home;
}

/** Those pages' commands need a server or a secret, and run in the tests of their subjects. */
const TESTED_ELSEWHERE = ["ci.md", "move.md", "remove-a-secret.md", "benchmarks.md", "systems.md"];

const commandsOn = (path) => blocks(path, "sh").join("").split("\n").filter(Boolean);
const pages = readdirSync(`${PROJECT}/docs`).filter((name) => name.endsWith(".md") && !TESTED_ELSEWHERE.includes(name));

test.each(["README.md", ...pages.map((name) => `docs/${name}`)].filter((path) => commandsOn(path).length > 0))(
  "the commands in %s run as printed",
  (path) => {
    const home = reader(
      path.endsWith("migrate.md") ? { "system/persona.md": "---\ndescription: Who I am\n---\nCareful.\n" } : undefined,
    );
    if (commandsOn(path)[0].includes(" init ")) home.write({ memory: null });
    for (const line of commandsOn(path)) expect(home.sh(line), line).toMatchObject({ status: 0, stderr: "" });
  },
);

test("the script in guard.md runs", () => {
  expect(reader().run(process.execPath, [asModule("docs/guard.md")])).toMatchObject({ status: 0, stderr: "" });
});

test("the example of settings is valid", () => {
  expect(lint(memoryTree({ ".memfs-doctor.json": blocks("docs/settings.md", "json")[0] })).findings).toEqual([]);
});

test("the custom rules are enforced by the hook and the guard, and are in the prompt", () => {
  const repo = guarded({ ...HEALTHY, ".memfs-doctor.json": blocks("docs/teams.md", "json")[0] });
  const content = note("a", "Ask pat@customer.example");
  const refusal = expect.stringMatching(/holds a customer's address.*Use the ticket's number/s);
  expect(guard(repo.dir, { path: "a.md", content })).toMatchObject({ allow: false, text: refusal });
  expect(repo.commit({ "a.md": content })).toMatchObject({ status: 1, output: refusal });
  expect(repo.doctor("prompt").stdout).toEqual(refusal);
  expect(repo.write({ "a.md": null, "people/a.md": note("a") }).found()).toContain("role-heading people/a.md");
});

test("the rule in code finds a deep heading", () => {
  const place = folder({ ...HEALTHY, "a.md": note("a", "### Fine\n\n#### Deep") });
  expect(place.json("check", "--rules", asModule("docs/teams.md")).findings).toMatchObject([
    { rule: "shallow-headings", line: 7 },
  ]);
});

test("the loop for harness authors reminds a forgetful model, then hands over to a stronger one", async () => {
  const { runTurn } = await import(pathToFileURL(asModule("docs/reminder.md")).href);
  const repo = guarded();
  const heard = [];
  const model = (message) => (message === "Remember this." ? repo.write({ "a.md": note("a") }) : heard.push(message));
  const strongerModel = (text) => repo.sh(text.split("\n").at(-1));
  for (const message of ["Remember this.", "Hello.", "Hello.", "Hello.", "Hello."]) {
    await runTurn(message, { memoryDir: repo.dir, model, strongerModel });
  }
  expect(heard.filter((message) => message.includes("MEMORY COMMIT NEEDED"))).toHaveLength(3);
  expect(repo.git("show", "--name-only", "--format=")).toBe("a.md");
});

test("the manual and the source pass our own checks of links, anchors and secrets", () => {
  const inFolders = ["docs", "rules", "src", "test", "bench"].flatMap((top) =>
    readdirSync(`${PROJECT}/${top}`, { recursive: true }).map((path) => `${top}/${path}`),
  );
  const paths = [...readdirSync(PROJECT), ...inFolders].filter((path) => /\.(md|ts|c?js|png|json)$/.test(path));
  const tree = memoryTree(Object.fromEntries(paths.map((path) => [path, readFileSync(`${PROJECT}/${path}`)])));
  expect(lint(tree, undefined, { layout: "plain" }).findings).toEqual([]);
});
