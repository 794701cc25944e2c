// Why Gemini CLI would not run a hook: its settings, or a folder that it does not trust.

import { dirname, join } from "node:path";
import type { Liveness } from "../../install/runtime.js";
import { isWithin, realPath } from "../../util/real-path.js";
import { variable } from "../folders.js";
import { disabled, type HookEntry, untrusted } from "../harness.js";
import { listIn, readHarnessSettings, valueAt } from "../values.js";

/** Not even the user's own hooks run in a folder that is not trusted, though its memory is loaded. */
export function distrustOf(project: string | undefined, settings: string, home: string): Liveness | undefined {
  const forced = variable("GEMINI_RESTRICTED_MODE") === "true" ? "false" : variable("GEMINI_CLI_TRUST_WORKSPACE");
  if (forced === "false") return untrusted("its environment tells Gemini CLI to trust no folder, so it runs no hook");
  if (forced === "true" || valueAt(readHarnessSettings(settings), "security", "folderTrust", "enabled") === false)
    return undefined;
  if (!project) return { live: true, note: "in the folders that Gemini CLI trusts" };

  const rules = readHarnessSettings(variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH") ?? join(home, "trustedFolders.json"));
  const [[, level] = []] = Object.entries(rules)
    .filter(([path, rule]) => isWithin(realPath(rule === "TRUST_PARENT" ? dirname(path) : path), project))
    .sort(([a], [b]) => b.length - a.length);
  if (level === "TRUST_FOLDER" || level === "TRUST_PARENT") return undefined;
  return untrusted(
    `it runs no hook in ${project} until you trust that folder: start gemini there, and run /permissions`,
  );
}

/** `files` are the settings, the one in force first. */
export function hooksOff({ hook }: HookEntry, files: readonly string[]): Liveness | undefined {
  const setting = (file: string, key: string): unknown => valueAt(readHarnessSettings(file), "hooksConfig", key);
  const decisive = files.find((file) => setting(file, "enabled") !== undefined);
  if (decisive && !setting(decisive, "enabled")) return disabled(`hooksConfig.enabled is false in ${decisive}`);
  const listing = files.find((file) => listIn(setting(file, "disabled")).includes(hook.name ?? hook.command));
  return listing ? disabled(`hooksConfig.disabled names it in ${listing}`) : undefined;
}
