// How a migration gets past the hooks. Both refuse a commit that changes a protected file, and judge it by the
// settings in that very commit. So the files are committed first, and their protection after them.

import { LIMITS_FILE } from "../config/limits.js";
import { LETTA_APPROVAL_VARIABLE, SETTINGS_FILE } from "../config/settings.js";
import { settingsText, valuesIn, withoutProtection } from "../edit/migrate/settings.js";
import { git } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { gitIn } from "../git/repository.js";
import type { Change } from "../memory/change.js";
import { type Command, commandLine, withVariable } from "../util/shell.js";

interface CommitStep {
  line: string;
  /** Whether it changes the settings, which only the person may approve. */
  needsApproval: boolean;
}

export function migrationCommits(repository: Repository, { before, after, touched }: Change): CommitStep[] {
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
