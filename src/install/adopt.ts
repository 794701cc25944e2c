// Git tells other tools that our folder is where hooks go. What they put there is kept, and keeps running.

import { mkdirSync, readFileSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ensureFile, freePath, listIfPresent, lstatIfPresent, readIfPresent } from "../util/files.js";
import { HOOKS_WITH_INPUT, isHookName } from "./hook-names.js";
import { adoptedIn, hooksIn } from "./hook-paths.js";
import { FEED, readScript } from "./hook-scripts.js";

const areCopies = (a: string, b: string): boolean =>
  [a, b].every((path) => lstatIfPresent(path)?.isFile()) &&
  lstatIfPresent(a)?.mode === lstatIfPresent(b)?.mode &&
  readFileSync(a).equals(readFileSync(b));

/** A relative symlink still leads to its script afterwards. */
function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  const target = lstatIfPresent(from)?.isSymbolicLink() ? readlinkSync(from) : undefined;
  if (target?.startsWith("..")) {
    symlinkSync(relative(dirname(to), resolve(dirname(from), target)), to);
    rmSync(from);
  } else renameSync(from, to);
}

export const adoptedHooks = (commonDir: string): string[] => listIfPresent(adoptedIn(commonDir)).filter(isHookName);

/**
 * Moves all that is not ours out of our hooks folder, under its own name and with the files beside it, since a hook
 * may go by either. `userHooks` is the folder of the hooks that already run. Gives a sentence for each hook.
 */
export function adoptHooks(commonDir: string, userHooks: string): string[] {
  const notes: string[] = [];
  for (const name of listIfPresent(hooksIn(commonDir))) {
    const [file, home] = [join(hooksIn(commonDir), name), join(adoptedIn(commonDir), name)];
    const { ours, added } = readScript(lstatIfPresent(file)?.isFile() ? readFileSync(file, "utf8") : "");
    if (added.trim()) {
      ensureFile(home, `${readIfPresent(home)?.replace(/\n?$/, "\n") ?? "#!/bin/sh\n"}${added}`, 0o755);
      notes.push(`The lines that were added to our ${name} hook keep running, from ${home}`);
    }
    if (ours === "edited") {
      const copy = freePath(`${home}.edited`);
      move(file, copy);
      notes.push(`Our ${name} hook had been edited. That version no longer runs, and is kept as ${copy}`);
    } else if (ours) {
      if (added || !isHookName(name)) rmSync(file);
    } else if (
      isHookName(name) ? [home, join(userHooks, name)].some((each) => areCopies(file, each)) : areCopies(file, home)
    ) {
      rmSync(file);
    } else {
      // Without us, it would have been written over the earlier one.
      if (lstatIfPresent(home)) move(home, freePath(`${home}.replaced`));
      move(file, home);
      if (isHookName(name)) notes.push(`Your ${name} hook keeps running, from ${home}`);
    }
  }
  return notes;
}

/** Git runs one file for a hook, so two need a third that calls them. */
function chain(from: string, to: string, name: string): void {
  const [first, second] = [freePath(`${to}.adopted`), freePath(`${to}.local`)];
  move(from, first);
  move(to, second);
  const pipe = HOOKS_WITH_INPUT.includes(name) ? "feed | " : "";
  const calls = [first, second].map((path) => {
    const file = `"$0${path.slice(to.length)}"`;
    return `[ ! -x ${file} ] || ${pipe}${file} "$@" || exit\n`;
  });
  ensureFile(to, `#!/bin/sh\n${pipe && FEED}${calls.join("")}`, 0o755);
}

/** Hands the adopted hooks over to the folder that git goes back to. Gives a sentence for each. */
export function returnHooks(commonDir: string, folder: string): string[] {
  return listIfPresent(adoptedIn(commonDir)).flatMap((name) => {
    const [from, to] = [join(adoptedIn(commonDir), name), join(folder, name)];
    if (areCopies(from, to)) return [];
    if (lstatIfPresent(to) && isHookName(name)) {
      chain(from, to, name);
      return `You had two ${name} hooks. ${to} now runs both.`;
    }
    const place = lstatIfPresent(to) ? freePath(`${to}.adopted`) : to;
    move(from, place);
    return `Your ${name}${isHookName(name) ? " hook" : ""} is now ${place}`;
  });
}
