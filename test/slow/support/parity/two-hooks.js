import { rmSync } from "node:fs";
import { repository } from "../../../support/folder.js";
import { installLettaHook } from "../letta-hook.js";
import { LIMITS_FILE, limitsText } from "./settings.js";

const LETTA_HOOKS = ["-c", "core.hooksPath=.git/hooks"];
const approval = (approved) => ({ env: approved ? { LETTA_MEMORY_CONSTRAINTS_UPDATE: "1" } : {} });

/** A repository that has both hooks, and can put the same commit to each. */
export class TwoHooks {
  constructor({ policy, files, limits, byPerson = {}, oldProblems = {} }) {
    this.repo = repository(null);
    installLettaHook(this.repo.dir, policy);
    // The limits come second, because not even a first commit may create a read-only file.
    const config = limits && { [LIMITS_FILE]: limitsText(limits) };
    for (const step of config ? [files, config] : [files]) {
      const { status, output } = this.repo.commit(step, approval(true));
      if (status !== 0) throw new Error(`Letta refuses this start: ${output}`);
    }
    this.repo.force({ ...byPerson, ...oldProblems });
    this.files = { ...files, ...config, ...byPerson, ...oldProblems };
    this.start = this.repo.git("rev-parse", "HEAD");
    const { status, output } = this.repo.doctor("install");
    if (status !== 0) throw new Error(output);
  }

  /** Goes back to the start, and stages the draft. */
  stage({ files, modes = {}, isFirst = false }) {
    const { repo } = this;
    repo.git("reset", "-q", "--hard", this.start);
    repo.git("clean", "-qffdx");
    this.head = isFirst ? undefined : this.start;
    if (isFirst) this.#rewind();
    const changed = Object.keys({ ...this.files, ...files }).filter((path) => files[path] !== this.files[path]);
    repo.write(Object.fromEntries(changed.map((path) => [path, files[path] ?? null]))).git("add", "-A");
    for (const [path, mode] of Object.entries(modes)) {
      if (mode === "160000") repo.git("update-index", "--add", "--cacheinfo", `${mode},${this.start},${path}`);
      else if (path in files && !files[path].startsWith("-> ")) repo.git("update-index", "--chmod=+x", "--", path);
    }
  }

  /** Git's status letter for each staged path, with renames as Letta's hook sees them. */
  staged() {
    const raw = this.repo.git("diff", "--cached", "--name-status", "-z");
    return new Map([...raw.matchAll(/(?:(R)\d+\0[^\0]+|([A-Z]))\0([^\0]+)\0/g)].map((m) => [m[3], m[1] ?? m[2]]));
  }

  letta = (approved) => this.#tryCommit(LETTA_HOOKS, approved);
  ours = (approved) => this.#tryCommit([], approved);

  /** The findings behind a refusal of ours. */
  refusals(approved) {
    this.repo.env = approval(approved).env;
    const { findings } = this.repo.json("check", "--staged");
    this.repo.env = {};
    return findings.filter(({ level }) => level === "block");
  }

  #tryCommit(options, approved) {
    const args = [...options, "commit", "-qm", "Update", "--allow-empty"];
    const { status, output } = this.repo.run("git", args, approval(approved));
    if (status === 0) this.#rewind();
    return { blocked: status !== 0, output };
  }

  #rewind() {
    if (this.head) this.repo.git("update-ref", "HEAD", this.head);
    else rmSync(this.repo.path(".git/refs/heads/main"));
  }
}
