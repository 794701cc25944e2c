import { spawnSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(PROJECT, "bin/memfs-doctor.cjs");

export const note = (name, body = "Nothing yet.") => `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;

export const FACTS =
  "Works on compilers in a small team.\nPrefers short answers with examples.\nLives by the sea, with two cats.";

/** A small v2 memory with no findings. */
export const HEALTHY = {
  "MEMORY.md": "# Memory\n\n- [Notes](notes/MEMORY.md)\n",
  "persona.md": note("persona", "I am careful."),
  "human.md": note("human", FACTS),
  "notes/MEMORY.md": "# Notes\n\n- [Tea](tea.md)\n",
  "notes/tea.md": note("tea", "## Green\n\nBrewed at 80 degrees, for two minutes."),
};

/** A real folder in the test's own temporary space. */
export class Folder {
  constructor(dir = mkdtempSync(join(process.env.TEST_ROOT, "folder-"))) {
    this.dir = dir;
    /** Added to the environment of every command that is run here. */
    this.env = {};
  }

  path = (path) => join(this.dir, path);
  at = (path) => Object.assign(new Folder(this.path(path)), { env: this.env });
  has = (path) => existsSync(this.path(path));
  read = (path) => readFileSync(this.path(path), "utf8");
  append = (path, text) => this.write({ [path]: this.read(path) + text });

  /** `null` removes a path, and a text `-> target` makes a symlink. Text that starts with `#!` is executable. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      rmSync(this.path(path), { recursive: true, force: true });
      if (content === null) continue;
      mkdirSync(dirname(this.path(path)), { recursive: true });
      if (content.startsWith?.("-> ")) symlinkSync(content.slice(3), this.path(path));
      else writeFileSync(this.path(path), content, { mode: content.startsWith?.("#!") ? 0o755 : 0o644 });
    }
    return this;
  }

  /** Every regular file outside `.git`, as text. */
  files() {
    const paths = readdirSync(this.dir, { recursive: true }).filter((path) => !/(^|\/)\.git(\/|$)/.test(path));
    return Object.fromEntries(
      paths.filter((path) => lstatSync(this.path(path)).isFile()).map((path) => [path, this.read(path)]),
    );
  }

  run(command, args = [], { env, ...options } = {}) {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.dir,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      env: { ...process.env, NODE_EXTRA_CA_CERTS: "", ...this.env, ...env },
      ...options,
    });
    if (error && status === null) throw error;
    return { status, stdout, stderr, output: stdout + stderr };
  }

  sh = (script, options) => this.run("/bin/sh", ["-c", script], options);
  doctor = (...args) => this.run(process.execPath, [BIN, ...args]);
  json = (...args) => JSON.parse(this.doctor(...args, "--format", "json").stdout);

  /** `rule path` for each finding of `check`. */
  found = (...args) => this.json("check", ...args).findings.map(({ rule, path }) => `${rule} ${path}`);

  /** Git's output. It throws if git fails. */
  git(...args) {
    const { status, stdout, output } = this.run("git", args);
    if (status !== 0) throw new Error(`git ${args.join(" ")}: ${output}`);
    return stdout.trim();
  }

  /** Writes, stages and tries a real commit, hooks and all. */
  commit(files = {}, options) {
    this.write(files).git("add", "-A");
    return this.run("git", ["commit", "-qm", "Update"], options);
  }

  /** The same, past any hook. */
  force(files = {}) {
    this.write(files).git("add", "-A");
    this.git("commit", "-qm", "Update", "--no-verify", "--allow-empty");
    return this;
  }
}

export const folder = (files = {}) => new Folder().write(files);

/** A repository with these files in its first commit. */
export function repository(files = HEALTHY, ...initArguments) {
  const repo = folder();
  repo.git("init", "-q", ...initArguments);
  return files ? repo.force(files) : repo;
}

/** The same, with our hook installed. */
export function guarded(files = HEALTHY, ...installArguments) {
  const repo = repository(files);
  const { status, output } = repo.doctor("install", ...installArguments);
  if (status !== 0) throw new Error(output);
  return repo;
}

/** A v2 note of exactly so many characters. */
export const sized = (name, characters, filler = "x") => note(name, filler.repeat(characters - note(name, "").length));

export const limits = (values) => ({ ".memfs.config.json": JSON.stringify({ version: 1, ...values }) });

export const settings = (values) => ({ ".memfs-doctor.json": JSON.stringify(values) });
