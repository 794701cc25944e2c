import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { folder, HEALTHY, note, PROJECT, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { BARE_NOTE, documented, SICK, sourceRepository, succeed } from "./package-support.js";

const { version } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));

let url;
let tarball;
let project;

function projectWith(spec) {
  const made = folder({ "package.json": '{ "name": "consumer", "version": "9.9.9", "type": "module" }' });
  succeed(made, "npm", "install", "--no-audit", "--no-fund", spec);
  return made;
}

const binOf = (place) => place.path("node_modules/.bin/memfs-doctor");

beforeAll(() => {
  url = `git+file://${sourceRepository().dir}`;
  const packed = folder();
  tarball = packed.path(succeed(packed, "npm", "pack", "--silent", url));
  project = projectWith(tarball);
});

describe("it checks a repository, and guards it even once the package is gone", () => {
  /** `command` starts the installed package, which lies in `home`. */
  function expectToWork([command, ...args], home) {
    const repo = repository();
    expect(succeed(repo, command, ...args, "--version")).toBe(version);
    succeed(repo, command, ...args, "check");
    expect(() => succeed(repository(SICK), command, ...args, "check")).toThrow(/broken-link/);
    succeed(repo, command, ...args, "install");

    home.write({ ".": null });
    expect(repo.commit({ "more.md": note("more") })).toMatchObject({ status: 0, output: "" });
    expect(repo.commit(BARE_NOTE)).toMatchObject({ status: 1, output: expect.stringContaining("commit refused") });
  }

  test("from the tarball", () => {
    const home = projectWith(tarball);
    expectToWork([binOf(home)], home);
  });

  test("from a git URL", () => {
    const home = projectWith(url);
    expectToWork([binOf(home)], home);
  });

  test("from the documented global install", () => {
    const home = folder();
    home.env.npm_config_prefix = home.dir;
    succeed(home, "sh", "-c", documented("npm install --global").replace(/git\+https:\S+\.git/, url));
    expectToWork([home.path("bin/memfs-doctor")], home);
  });

  test("from a clone, as the README says", () => {
    const [clone, home] = [sourceRepository(), folder()];
    clone.env.npm_config_prefix = home.dir;
    const [, script] = /^```text\n(.*?)^```/ms.exec(clone.read("README.md"));
    succeed(clone, "sh", "-ec", script);
    clone.write({ ".": null });
    expectToWork([home.path("bin/memfs-doctor")], home);
  });

  test("through npx", () => {
    const cache = folder();
    expectToWork(["npx", "--yes", "--cache", cache.dir, "--package", tarball, "--", "memfs-doctor"], cache);
  });
});

describe.each([
  { health: "healthy", files: HEALTHY, verdict: 0 },
  { health: "sick", files: SICK, verdict: 1 },
])("on a $health memory", ({ files, verdict }) => {
  const isSick = verdict === 1;

  /** The output of a command that exits with `status`, and shows no secret, colour or crash. */
  function doctor(repo, args, status = 0) {
    const result = repo.run(binOf(project), args);
    expect(result, result.output).toMatchObject({ status, stderr: "" });
    expect(result.stdout).not.toContain(token().slice(8));
    expect(result.stdout).not.toContain("\x1b");
    return result.stdout;
  }
  const expectFindings = (output) => expect(output.includes("gone.md"), output).toBe(isSick);

  test("the health view", () => {
    const output = doctor(repository(files), [], verdict);
    expect(output).toMatch(/core/i);
    expect(output.includes("broken-link")).toBe(isSick);
  });

  test.each(["text", "json", "sarif", "github"])("check --format %s", (format) => {
    expectFindings(doctor(repository(files), ["check", "--format", format], verdict));
  });

  test("check --history, --since, --staged, and a fleet", () => {
    const repo = repository().force(files);
    expect(doctor(repo, ["check", "--history"], verdict).includes("notes/tea.md")).toBe(isSick);
    expectFindings(doctor(repo, ["check", "--since", "HEAD^"], verdict));
    expectFindings(doctor(repo, ["check", ".", repository().dir], verdict));
    repo.git("reset", "-q", "--soft", "HEAD^");
    expectFindings(doctor(repo, ["check", "--staged"], verdict));
  });

  test("fix", () => {
    const repo = repository(files);
    doctor(repo, ["fix", "--dry-run"], verdict);
    expect(repo.files()).toEqual(files);
    doctor(repo, ["fix"], verdict);
    if (isSick) expect(repo.read("bare.md")).toMatch(/^---\nname: .*No frontmatter\./s);
    else expect(repo.files()).toEqual(files);
  });

  test("remind", () => {
    expect(doctor(repository(files), ["remind"]) !== "").toBe(isSick);
    expect(doctor(repository(files).write({ "more.md": note("more") }), ["remind"])).toContain("more.md");
  });

  test("context", () => expect(doctor(repository(files), ["context"])).toContain("Works on compilers"));

  test("report", () => {
    const out = folder();
    doctor(repository(files), ["report", "--out", out.path("memory.html")]);
    expect(out.read("memory.html")).toMatch(/^<!doctype html>/i);
    expect(out.read("memory.html")).not.toContain(token().slice(8));
    expectFindings(out.read("memory.html"));
  });

  test("explain, prompt and completion", () => {
    const repo = repository(files);
    expect(doctor(repo, ["explain"])).toContain("broken-link");
    expect(doctor(repo, ["explain", "frontmatter"])).toContain("description");
    expect(doctor(repo, ["prompt"])).toContain("MEMORY.md");
    expect(repo.run("bash", ["-n"], { input: doctor(repo, ["completion"]) }).status).toBe(0);
    const offered = doctor(repo, ["--get-yargs-completions", "memfs-doctor", ""]);
    expect(offered).toContain("check");
    expect(offered).not.toContain("$0");
  });

  test("init leaves it alone", () => {
    const repo = repository(files);
    expect(repo.run(binOf(project), ["init", "."]).status).toBe(2);
    expect(repo.files()).toEqual(files);
  });

  test("install and uninstall", () => {
    const repo = repository(files);
    doctor(repo, ["install"]);
    expect(repo.commit({ "more.md": note("more") }).status).toBe(0);
    expect(repo.commit({ "more.md": "No frontmatter.\n" }).status).toBe(1);
    doctor(repo, ["uninstall"]);
    expect(repo.commit().status).toBe(0);
  });
});

test("init makes a healthy, committed and guarded memory", () => {
  const top = folder();
  succeed(top, binOf(project), "init", "memory");
  const repo = top.at("memory");
  succeed(repo, binOf(project), "check", "--strict");
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.commit(BARE_NOTE).status).toBe(1);
});

const CONSUMER = `
import { check, commitTree, DoctorError, type Finding, lint, memoryTree, remind, workTree } from "memfs-doctor";

const rules = (findings: Finding[]): string[] => findings.map(({ rule }) => rule);
const dir = process.argv[2] ?? ".";
let isOurError = false;
try {
  check(dir, { ref: "no-such-commit" });
} catch (error) {
  isOurError = error instanceof DoctorError;
}
// @ts-expect-error: if the types had decayed to any, this would compile.
export const wrong = () => check(dir, { layout: "no-such-layout" });

console.log(JSON.stringify({
  inMemory: rules(lint(memoryTree({ "MEMORY.md": "[a](gone.md)" }), undefined, { layout: "letta" }).findings),
  change: rules(lint(workTree(dir), commitTree(dir)).findings),
  checked: rules(check(dir).findings),
  reminds: remind(dir).text.includes("bare.md"),
  isOurError,
}));
`;

test("a strict TypeScript consumer compiles against the types, and runs", () => {
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: false,
    module: "nodenext",
    target: "es2022",
    types: ["node"],
    typeRoots: [join(PROJECT, "node_modules/@types")],
  };
  project.write({ "use.ts": CONSUMER, "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }) });
  project.env.PATH = join(PROJECT, "node_modules/.bin") + delimiter + process.env.PATH;
  succeed(project, "tsc");
  expect(JSON.parse(succeed(project, process.execPath, "use.js", repository().write(BARE_NOTE).dir))).toEqual({
    inMemory: ["broken-link"],
    change: ["frontmatter"],
    checked: ["frontmatter"],
    reminds: true,
    isOurError: true,
  });
});

test("the package exports the settings' schema", () => {
  const script = 'Object.keys(require("memfs-doctor/schema.json").properties ?? {}).join()';
  expect(succeed(project, process.execPath, "-p", script)).toContain("notSecrets");
});

test("the tarball holds only what it needs, and brings no other package", () => {
  const paths = succeed(project, "tar", "tzf", tarball)
    .replaceAll(/^package\//gm, "")
    .split("\n");
  const needed =
    /^(package\.json|LICENSE|(README|CHANGELOG)\.md|bin\/[^/]+|dist\/(runtime\/[^/]+\.cjs|[\w-]+\.(c?js|json|txt)|types\/.+\.d\.ts))$/;
  expect(paths.filter((path) => !needed.test(path))).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(["LICENSE", "dist/THIRD-PARTY-LICENSES.txt"]));
  expect(Object.keys(JSON.parse(project.read("package-lock.json")).packages)).toEqual([
    "",
    "node_modules/memfs-doctor",
  ]);
});
