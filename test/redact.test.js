import { chmodSync, readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { describe, expect, test } from "vitest";
import { assignment } from "../src/edit/env-file.js";
import { check, health, redact } from "../src/index.js";
import { BIN, folder, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { interrupted } from "./support/interrupted.js";
import { seeded, token } from "./support/random.js";
import { claudeMemory, claudeNotes } from "./support/views.js";

const password = (seed) => `${token(seed).slice(4, 13)}7!q`;
const keyWith = (eol) =>
  ["BEGIN", "END"]
    .map((word) => `-----${word} RSA ${"private key".toUpperCase()}-----`)
    .join(`\n${[7, 8, 9].map((seed) => token(seed).slice(4) + token(seed + 9).slice(4, 32)).join("\n")}\n`)
    .replaceAll("\n", eol);

const newFile = () => folder().path("secrets.env");
const valuesIn = (file) => parse(readFileSync(file));
const expanded = (text, values) => text.replace(/\$\{?([A-Z][A-Z\d_]*)\}?/g, (whole, name) => values[name] ?? whole);

function readByShell(file, names) {
  const words = names.map((name) => `"$${name}"`).join(" ");
  const { stdout, stderr } = folder().sh(`. '${file}'; printf '%s\\0' ${words}`);
  expect(stderr).toBe("");
  return Object.fromEntries(names.map((name, index) => [name, stdout.split("\0")[index]]));
}

test("each value gets one readable name, in a file that only the user can read, and is never printed", () => {
  const values = { GITHUB_TOKEN: token(1), GITHUB_TOKEN_2: token(2), DB_PASSWORD: password(3), CI_TOKEN: token(4) };
  const texts = {
    "a.md": note("a", "Use $GITHUB_TOKEN, or else $GITHUB_TOKEN_2. In CI it is $CI_TOKEN"),
    "db.md": note("db", "The password is $DB_PASSWORD\n\nexport CI_TOKEN=$CI_TOKEN"),
    "e.md": note("e", "Again $GITHUB_TOKEN. Dana typed $DB_PASSWORD yesterday."),
  };
  const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, expanded(text, values)]));
  const [place, file] = [folder({ ...HEALTHY, ...files }), folder().path("new/secrets.env")];
  const preview = place.doctor("redact", "--to", file, "--dry-run");
  expect(preview.stdout).toContain("+The password is $DB_PASSWORD");
  expect([place.files(), statSync(file, { throwIfNoEntry: false })]).toEqual([{ ...HEALTHY, ...files }, undefined]);

  const { status, output } = place.doctor("redact", "--to", file);
  expect([status, place.files(), valuesIn(file)]).toEqual([0, { ...HEALTHY, ...texts }, values]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const value of Object.values(values)) expect(output + preview.output).not.toContain(value.slice(4));
});

test("a name that is in the file or in a note is never taken, and a stored value keeps its name", () => {
  const old = `# Mine\r\nexport GITHUB_TOKEN=other\r\nWORK='${token(2)}'`;
  const home = folder({ "real.env": old, ".env": "-> real.env" });
  chmodSync(home.path("real.env"), 0o644);
  const place = folder({ ...HEALTHY, "a.md": note("a", `${token(1)} ${token(2)} $GITHUB_TOKEN_2`) });
  redact(place.dir, { to: home.path(".env") });
  expect(place.read("a.md")).toBe(note("a", "$GITHUB_TOKEN_3 $WORK $GITHUB_TOKEN_2"));
  expect(home.read("real.env")).toBe(`${old}\nGITHUB_TOKEN_3='${token(1)}'\n`);
  expect(statSync(home.path("real.env")).mode & 0o777).toBe(0o600);
});

test("a note cannot choose a name that changes how programs start", () => {
  const place = folder({ ...HEALTHY, "a.md": note("a", `LD_PRELOAD=${token()}`) });
  expect(redact(place.dir, { to: newFile() }).secrets).toMatchObject([{ name: "GITHUB_TOKEN" }]);
});

test("a shell and dotenv both read back values with quotes, dollars, backslashes and line ends", () => {
  const parts = ["a", "7", "'", '"', "$x", "$(id)", "\\", "\\n", "\n", " ", "#", "=", "é", "!", "`", "\nB=c"];
  const random = seeded(1);
  const made = random.times(400, () => random.times(1 + random.below(6), () => random.pick(parts)).join(""));
  const values = ["it's", "it's$x", "a\"b'c$d", "a\\", "a\nb", "'\"`", ...made];
  const quotable = values.filter((value) => assignment("V", value));
  // Only with all three kinds of quote, or a backslash, can dotenv have no way to hold a value.
  expect(values.filter((value) => !quotable.includes(value) && !/[`\\]/.test(value))).toEqual([]);
  expect(quotable.length).toBeGreaterThan(390);
  const expected = Object.fromEntries(quotable.map((value, index) => [`V${index}`, value]));
  const lines = Object.entries(expected).map((entry) => assignment(...entry));
  const file = folder({ ".env": lines.join("") }).path(".env");
  expect(valuesIn(file)).toEqual(expected);
  expect(readByShell(file, Object.keys(expected))).toEqual(expected);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a key in a note with %s is stored as the plain key, and the note keeps its form", (_, saved) => {
  const [place, file] = [folder({ "ssh.md": saved(`Key:\n\n${keyWith("\n")}\n\nEnd\n`) }), newFile()];
  redact(place.dir, { to: file, layout: "plain" });
  expect(readFileSync(place.path("ssh.md"))).toEqual(Buffer.from(saved("Key:\n\n$SSH_PRIVATE_KEY\n\nEnd\n")));
  expect(readByShell(file, ["SSH_PRIVATE_KEY"])).toEqual({ SSH_PRIVATE_KEY: keyWith("\n") });
});

describe("it changes nothing for a file", () => {
  const files = Object.entries({ ...HEALTHY, "a.md": note("a", token()) });
  test.each([
    ["that is not named", [], "--to"],
    ["in the memory", ["--to", "memory/new/.env"], "inside the memory"],
    ["that a symlink puts in the memory", ["--to", "link/.env"], "inside the memory"],
    ["that git would commit", ["--to", "open.env"], "git would commit"],
    ["that is a folder", ["--to", "private"], "is not a file"],
    ["that is not text", ["--to", "private/binary"], "not UTF-8"],
  ])("%s", (_, args, words) => {
    const repo = repository({
      ...Object.fromEntries(files.map(([path, text]) => [`memory/${path}`, text])),
      ...{ link: "-> memory", ".gitignore": "private\n", "private/binary": "\0" },
    });
    const before = repo.files();
    expect(repo.doctor("redact", "memory", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
    expect(repo.files()).toEqual(before);
  });
});

test("what cannot be moved is listed, and fails the command", () => {
  const settings = { ".memfs.config.json": JSON.stringify({ version: 1, readOnlyFiles: ["a.md"] }) };
  const place = folder({ ...HEALTHY, ...settings, "a.md": note("a", token(1)), [`${token(2)}.txt`]: "" });
  const { status, output } = place.doctor("redact", "--to", newFile());
  expect([status, place.read("a.md")]).toEqual([1, note("a", token(1))]);
  expect(output).toContain("2 secrets cannot be moved");
  expect(output).not.toMatch(/ghp_/);
});

test("only notes are edited, and each other file gets a line", () => {
  const others = {
    "scripts/sync.py": `key = "${token(1)}"\n`,
    "export.csv": `name,token\n${Array.from({ length: 200 }, (_, row) => `n${row},${token(row + 2)}\n`).join("")}`,
    "node_modules/a/README.md": `Use ${token(1)}\n`,
    "typed.txt": `Dana typed ${password(1)}\n`,
  };
  const [place, file] = [
    folder({ ...others, "a.md": `Use ${token(1)}\n\nThe password is ${password(1)}\n` }),
    newFile(),
  ];
  const { status, stdout } = place.doctor("redact", "--to", file, "--layout", "plain");
  expect([status, place.files()]).toEqual([
    1,
    { ...others, "a.md": "Use $GITHUB_TOKEN\n\nThe password is $A_PASSWORD\n" },
  ]);
  expect(Object.values(valuesIn(file))).toEqual([token(1), password(1)]);
  expect(stdout).toMatch(/export.csv:2:4: .*, and 199 more\n/);
  expect(stdout).toContain("scripts/sync.py:1:8: ");
  expect(stdout).toMatch(/also stands in: .*typed.txt/);
  const [{ command, edit }] = health(place.dir, { layout: "plain" }).concerns;
  expect([command, edit]).toEqual([undefined, { file: place.path("export.csv"), line: 2 }]);
});

function pushed() {
  const remote = repository(null, "--bare");
  const repo = repository({ ...HEALTHY, "a.md": note("a", `Old words ${token(1)}`) });
  repo.git("remote", "add", "origin", remote.dir);
  repo.git("push", "-qu", "origin", "HEAD");
  return { repo, remote };
}

test("it tells pushed, committed and uncommitted secrets apart, and leaves git as it was", () => {
  const { repo } = pushed();
  repo.force({ "a.md": null, "b.md": note("b", token(2)) });
  repo.write({ "a.md": note("a", token(1)), "c.md": note("c", token(3)) });
  const state = () => [repo.git("ls-files", "-s"), repo.git("for-each-ref")];
  const before = state();
  const exposures = (dir) => redact(dir, { to: newFile() }).secrets.map(({ exposure }) => exposure);
  expect(exposures(repo.dir)).toEqual(["pushed", "committed", "uncommitted"]);
  expect(state()).toEqual(before);

  const shallow = folder();
  shallow.git("clone", "-q", "--depth=1", `file://${repo.dir}`, ".");
  expect(exposures(shallow.write({ "a.md": note("a", token(1)) }).dir)).toEqual(["unknown", "pushed"]);
});

test("on seeded memories, the values put back give the old text, nothing is new, and a second run does nothing", () => {
  const lines = ["Use % for CI.", "export API_TOKEN=%", "| ci | `%` |", "https://bot:%@git.acme.io/a.git", "Plain $5."];
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const line = () =>
      random.chance(0.3)
        ? `The password is ${password(random.below(4))}`
        : random.pick(lines).replace("%", token(random.below(6)));
    const notes = random.times(3, (index) => [`n${index}.md`, note("n", random.times(4, line).join("\n\n"))]);
    const [place, file] = [folder({ ...HEALTHY, ...Object.fromEntries(notes) }), newFile()];
    redact(place.dir, { to: file });
    const values = valuesIn(file);
    for (const [path, text] of notes) expect(expanded(place.read(path), values), `seed ${seed}`).toBe(text);
    expect(new Set(Object.values(values)).size).toBe(Object.keys(values).length);
    expect(check(place.dir).findings, `seed ${seed}`).toEqual([]);
    expect([redact(place.dir, { to: file }).files, valuesIn(file)]).toEqual([[], values]);
  }
});

test.each(["kill", "full disk"])("%s at any point loses no value, and another run finishes the job", (how) => {
  const files = { "a.md": `The password is ${password(1)}\n`, "b.md": `Dana typed ${password(1)}\n\n${token()}\n` };
  const memory = {
    ...files,
    "c.md": `Also ${password(1)}\n`,
    ".memfs-doctor.json": '{"layout":"plain","journal":false}',
  };
  let nth = 1;
  for (; ; nth++) {
    const [place, home] = [folder(memory), folder()];
    const to = home.path(".env");
    if (interrupted(place, nth, how, "redact", "--to", to).status === 0) break;
    const expectWhole = () => {
      const values = home.has(".env") ? valuesIn(to) : {};
      for (const [path, text] of Object.entries(memory)) expect(expanded(place.read(path), values)).toBe(text);
    };
    expectWhole();
    redact(place.dir, { to });
    expectWhole();
    expect(Object.values(place.files()).join(), `call ${nth}`).not.toContain(password(1));
    expect([Object.keys(place.files()).length, Object.keys(home.files())]).toEqual([4, [".env"]]);
  }
  expect(nth).toBeGreaterThan(8);
});

function manualSteps({ dir }) {
  const page = readFileSync(`${PROJECT}/docs/secrets.md`, "utf8");
  const script = Array.from(page.matchAll(/^```sh\n([\s\S]*?)^```/gm), ([, code]) => code).join("");
  return script.replace("/path/to/memory", dir);
}

test("the manual's steps leave the project alone when the memory has no git", () => {
  const { home, project, memory } = claudeMemory(claudeNotes(1, () => `Use ${token(1)}`));
  // Neither may a repository around the memory be touched, if it does not track the memory.
  for (const place of [project, home.write({ ".gitignore": "shop\n.claude\n.local\n.config\n" })]) {
    place.git("init", "-q");
    place.force();
  }
  project.write({ "README.md": `Unfinished work ${token(1)}\n` });
  const state = () => [project, home].flatMap((place) => [place.git("status", "-s"), place.git("reflog", "--all")]);
  const before = state();
  // As in a terminal, a line that fails does not stop the next.
  const { output } = project.sh(manualSteps(memory).replace(/^(?:git|FILTER)(?:.*\\\n)*.*/gm, (line) => `(${line})`));
  expect(output.match(/REPO: parameter/g)).toHaveLength(8);
  expect([memory.read("note-0.md"), state()]).toEqual([expect.stringContaining("$GITHUB_TOKEN"), before]);
});

test("the manual's steps take a pushed secret out of every object, and keep the commits", () => {
  const { repo, remote } = pushed();
  repo.git("commit", "--allow-empty", "-qm", `Note ${token(1)}`);
  repo.git("tag", "-am", "First", "v1");
  const tools = folder({ "memfs-doctor": `-> ${BIN}` });
  repo.env = { HOME: folder().dir, PATH: `${tools.dir}:${process.env.PATH}` };
  const { status, output } = repo.sh(`set -e\n${manualSteps(repo)}`);
  expect(status, output).toBe(0);
  expect(output).toContain("rotate now: GITHUB_TOKEN");
  expect(repo.git("cat-file", "--batch-all-objects", "--batch")).not.toContain(token(1));
  expect(remote.git("log", "--all", "-p")).not.toContain(token(1));
  expect(remote.git("show", "v1~1:a.md")).toContain("Old words $GITHUB_TOKEN");
});

test("a reference that it left is never taken for a secret", () => {
  const line = (value) => `Server=db;Password=${value};Encrypt=true\n`;
  const place = folder({ "db.md": line(password(1)) + line(password(2)) });
  redact(place.dir, { to: newFile(), layout: "plain" });
  expect(place.read("db.md")).toBe(line("$DB_PASSWORD") + line("$DB_PASSWORD_2"));
  place.write({ "many.md": `${line("$DB_PASSWORD_77")}\nsite,password,user\nnas,$DB_PASSWORD_97,ana\n` });
  expect(check(place.dir, { layout: "plain" }).findings).toEqual([]);
});

test("a secret that was taken out is no lost text, so nothing offers to put it back", () => {
  const repo = repository({ ...HEALTHY, "human.md": note("human", `Her key:\n\n${keyWith("\n")}`) });
  redact(repo.dir, { to: newFile() });
  expect(repo.force().doctor("check", "--since", "HEAD~1").stdout).toMatch(/^No problems/);
  expect(repo.doctor().stdout).not.toContain("restore");
});

test("the person is told of redact, by check in a line that runs, and by the views", () => {
  const place = folder({ ...HEALTHY, "a.md": note("a", token()) });
  place.env = { HOME: folder().dir };
  expect(health(place.dir).findings[0].hint).toContain(`redact ${place.dir} --to`);
  const [line] = /memfs-doctor redact.*/.exec(place.doctor("check", "--layout", "letta").stdout);
  expect(place.sh(line.replace("memfs-doctor", `node '${BIN}'`)).status).toBe(0);
  expect(place.read("a.md")).toContain("$GITHUB_TOKEN");
  expect(place.write({ [`${token()}.txt`]: "" }).doctor("check").stdout).not.toContain("redact");
});
