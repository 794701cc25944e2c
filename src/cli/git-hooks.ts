import { HOOKS } from "../api/hooks.js";
import { PASSED, REFUSED } from "../install/hook-paths.js";
import { goneText, hookText } from "../report/hook.js";
import { errorText, paint, print } from "./terminal.js";

export const isGitHook = (name: string | undefined): name is keyof typeof HOOKS => Object.hasOwn(HOOKS, name ?? "");

/** What an installed hook runs. */
export function runGitHook(name: keyof typeof HOOKS, commonDir: string, args: readonly string[]): number {
  try {
    const { results, gone } = HOOKS[name](commonDir, args);
    for (const each of results) print(hookText(each, paint(), process.stdout.isTTY));
    if (gone.length > 0) print(goneText(gone));
    return results.some(({ result }) => result.summary.block > 0) ? REFUSED : PASSED;
  } catch (error) {
    const what = name === "pre-push" ? "push" : "commit";
    print(`memfs-doctor: ${what} refused, because the check could not run: ${errorText(error)}\n`);
    return REFUSED;
  }
}
