import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { lint, memoryTree } from "../src/index.js";
import { BIN, Folder, folder, guarded, note, PROJECT } from "./support/folder.js";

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

test("the manual's commands run as printed", () => {
  const place = folder({ "bin/memfs-doctor": `-> ${BIN}` });
  place.env = { HOME: folder().dir, PATH: `${place.path("bin")}:${process.env.PATH}` };
  const lines = ["commands", "hook", "harnesses"].flatMap((name) =>
    blocks(`docs/${name}.md`, "sh").join("").trim().split("\n"),
  );
  expect(lines.length).toBeGreaterThan(10);
  for (const line of lines) expect(place.sh(line), line).toMatchObject({ status: 0, stderr: "" });
});

test("the library's example runs", () => {
  expect(folder().run(process.execPath, [asModule("docs/library.md")])).toMatchObject({ status: 0, output: "" });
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
  const paths = [...readdirSync(PROJECT), ...inFolders].filter((path) => /\.(md|ts|js|png|json)$/.test(path));
  const tree = memoryTree(Object.fromEntries(paths.map((path) => [path, readFileSync(`${PROJECT}/${path}`)])));
  expect(lint(tree, undefined, { layout: "plain" }).findings).toEqual([]);
});
