// What an installed git hook runs. It is a bundle of its own, which holds nothing of the reminder or the guard.
import { dirname } from "node:path";
import { HOOKS } from "../api/hooks.js";
import { PASSED, REFUSED, refreshAbsolutePath } from "../install/hook-paths.js";
import { goneText, hookText } from "../report/hook.js";
import { errorText, paint, print } from "./terminal.js";

function runGitHook(name: keyof typeof HOOKS, commonDir: string, args: readonly string[]): number {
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

// An installed copy lies in a folder of the git directory.
const [[name, ...args], commonDir] = [process.argv.slice(2), dirname(__dirname)];
if (name === "relink") refreshAbsolutePath(commonDir);
else process.exitCode = runGitHook(name as keyof typeof HOOKS, commonDir, args);
