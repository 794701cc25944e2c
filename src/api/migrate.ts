import { LIMITS_FILE } from "../config/limits.js";
import { LETTA_APPROVAL_VARIABLE, SETTINGS_FILE } from "../config/settings.js";
import type { Plan } from "../edit/apply.js";
import { planMigration } from "../edit/migrate/plan.js";
import { settingsText, valuesIn, withoutProtection } from "../edit/migrate/settings.js";
import { type Masked, mask, quote } from "../engine/mask.js";
import { checkWhole } from "../engine/result.js";
import { git } from "../git/git.js";
import { gitIn, type Repository } from "../git/repository.js";
import { UPGRADE } from "../layouts/letta-upgrade.js";
import type { Document } from "../markdown/document.js";
import { type Change, changeOf } from "../memory/change.js";
import { ownGauge } from "../memory/core.js";
import { isFrozen } from "../memory/fields.js";
import type { Migration } from "../report/migrate.js";
import { INDEX } from "../util/paths.js";
import { type Command, commandLine, withVariable } from "../util/shell.js";
import { clip } from "../util/text.js";
import { carryOut, type EditOptions, openToEdit } from "./carry-out.js";

const MAX_QUOTED = 120;

function mentionsIn({ original, repaired }: Plan): Migration["mentions"] {
  const sources = [original, repaired];
  const documents = repaired.documents(repaired.notes).filter(({ text }) => UPGRADE.mention.test(text));
  return documents.flatMap(({ path, text }) => {
    const safe = quote(text, sources).split(/\r\n?|\n/) as Masked[];
    return text.split(/\r\n?|\n/).flatMap((line, index) => {
      if (!UPGRADE.mention.test(line)) return [];
      return { path: mask(path, sources), line: index + 1, text: clip(safe[index]?.trim() as Masked, MAX_QUOTED) };
    });
  });
}

// How a migration gets past the hooks. Both refuse a commit that changes a protected file, and judge it by the
// settings in that very commit. So the files are committed first, and their protection after them.

interface CommitStep {
  line: string;
  /** Whether it changes the settings, which only the person may approve. */
  needsApproval: boolean;
}

function migrationCommits(repository: Repository, { before, after, touched }: Change): CommitStep[] {
  const run = (...args: string[]): Command => gitIn(repository, ...args);
  const step = (staging: Command[], message: string, needsApproval: boolean): CommitStep => {
    const commit = run("commit", "-m", message);
    return {
      line: `${commandLine(...staging)}; ${needsApproval ? withVariable(LETTA_APPROVAL_VARIABLE, commit) : commandLine(commit)}`,
      needsApproval,
    };
  };
  const files = [LIMITS_FILE, SETTINGS_FILE].map((path) => {
    const wanted = valuesIn(after, path);
    const first = withoutProtection(wanted, [...touched]);
    const isSame = (values: object): boolean => JSON.stringify(values) === JSON.stringify(first);
    const isCommitted =
      before.limits.problems.length + before.settings.problems.length === 0 && isSame(valuesIn(before, path));
    return { path, first, waits: !isSame(wanted), isCommitted };
  });
  const waiting = files.filter(({ waits }) => waits);
  // The settings without that protection are in no file, so they are staged from git's own store.
  const interim = waiting
    .filter(({ isCommitted }) => !isCommitted)
    .map(({ path, first }) => {
      const id = git(repository, ["hash-object", "-w", "--stdin"], { input: settingsText(after, path, first) });
      return run("update-index", "--add", "--cacheinfo", `100644,${id.toString().trim()},${repository.prefix}${path}`);
    });
  const add = run("add", "-A", "--", ".", ...waiting.map(({ path }) => `:(exclude)${path}`));
  const changesSettings = interim.length > 0 || files.some(({ path, waits }) => !waits && touched.has(path));
  const migration = step([add, ...interim], "Migrate the memory to MemFS v2", changesSettings);
  const protection = step([run("add", "--", ...waiting.map(({ path }) => path))], "Protect the read-only files", true);
  return waiting.length > 0 ? [migration, protection] : [migration];
}

/** Converts a Letta v1 memory to v2. What was in the prompt stays in it. */
export function migrate(folder: string, options: EditOptions = {}): Migration {
  const { workspace, memory } = openToEdit(folder, options);
  const plan = planMigration(memory);
  const { original, repaired, changes, moves } = plan;
  const hide = (text: string): Masked => mask(text, [original, repaired]);
  const newPaths = new Map(Array.from(moves, ([to, from]) => [from, to]));
  const changed = original.documents([...changes.keys()]);
  const where = (test: (document: Document) => boolean): Masked[] =>
    changed.filter(test).map(({ path }) => hide(newPaths.get(path) ?? path));
  // All that reads the old files comes before they are gone.
  const found = {
    keptOut: where(({ path }) => newPaths.has(path) && repaired.isCore(path)),
    limitsDropped: where((document) => ownGauge(original, document) !== undefined),
    readOnly: where((document) => isFrozen(original.layout, document)),
    mentions: changes.size > 0 ? mentionsIn(plan) : [],
    remaining: checkWhole(repaired),
  };
  const pending = changeOf(repaired);
  const isUncommitted = pending && !options.dryRun && (changes.size > 0 || !pending.before.has(INDEX));
  const steps = workspace.git && isUncommitted ? migrationCommits(workspace.git.repository, pending) : [];
  const commits = steps.map((step) => ({ ...step, line: hide(step.line) }));
  return { ...carryOut(workspace.dir, plan, "migrate", options), ...found, commits };
}
