import { join } from "node:path";
import { isRecord } from "../util/collections.js";
import { messageOf } from "../util/errors.js";
import { ensureFile, readIfPresent } from "../util/files.js";
import { shellWord } from "../util/shell.js";
import type { Harness, HarnessName } from "./harnesses.js";
import { codexHome } from "./homes.js";
import { type CommandHook, HookSettings } from "./hook-settings.js";
import { hasLauncher, installLauncher, launcherPath, launcherStatus, removeLauncher } from "./launcher.js";
import type { ReminderSetup } from "./reminder.js";

function isTrustedByCodex({ event, path }: CommandHook): boolean {
  const key = `hooks.json:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${path[2]}:${path[4]}"]`;
  return readIfPresent(join(codexHome(), "config.toml"))?.includes(key) ?? false;
}

/** Why the harness would not run hooks that are in its settings. */
function obstacle(name: HarnessName, json: Record<string, unknown>, hooks: readonly CommandHook[]): string | undefined {
  if (json.disableAllHooks === true) return "disableAllHooks is set";
  if (isRecord(json.hooksConfig) && json.hooksConfig.enabled === false) return "hooksConfig.enabled is false";
  const isUntrusted = name === "codex" && !hooks.every(isTrustedByCodex);
  return isUntrusted ? "Codex skips it until you trust it: start codex and review its hooks" : undefined;
}

/** The reminder as two entries in a harness's JSON settings. */
export function commandHooks(
  name: HarnessName,
  place: NonNullable<Harness["settings"]>,
  events: readonly string[],
): ReminderSetup {
  const file = place.file();
  const open = (): HookSettings => new HookSettings(file, place.allowsComments);
  // Names the parts of the settings that were there, and empty, before our entries.
  const emptyPartsFile = `${launcherPath(name)}.empty-parts`;
  const entry = new RegExp(
    `memfs-doctor['")]* remind --harness ${name}(?: --auto-commit| --layout \\S+)* ?(.*) \\|\\| true$`,
    "s",
  );
  const wordFor = (dir: string | undefined): string => (dir ? shellWord(dir) : "");

  /** Our entries: all of them, or those that name one of these memories. */
  const ours = (settings: HookSettings, words?: readonly string[]): CommandHook[] =>
    events
      .flatMap((event) => settings.commands(event))
      .filter(({ command }) => {
        const word = entry.exec(command)?.[1];
        return word !== undefined && (words?.includes(word) ?? true);
      });

  return {
    file,

    prepare(dir, options) {
      const settings = open();
      const emptyParts = settings.emptyParts(events);
      // Without `|| true`, a hook that fails can swallow the user's prompt.
      const command = [shellWord(launcherPath(name)), "remind --harness", name, ...options, wordFor(dir), "|| true"]
        .filter(Boolean)
        .join(" ");
      for (const event of events) {
        const existing = ours(settings, [wordFor(dir)]).find((hook) => hook.event === event);
        if (!existing) settings.append(event, command, place.timeout);
        else if (existing.command !== command) settings.setCommand(existing, command);
      }
      return () => {
        const launcherChanged = installLauncher(name);
        if (emptyParts.length > 0) ensureFile(emptyPartsFile, emptyParts.join("\n"));
        return settings.save() || launcherChanged;
      };
    },

    remove(dir) {
      const settings = open();
      const keep = readIfPresent(emptyPartsFile)?.split("\n") ?? [];
      const hooks = ours(settings, dir ? [wordFor(dir)] : undefined);
      for (const hook of hooks.toReversed()) settings.remove(hook, keep);
      if (hooks.length > 0) {
        settings.save();
        if (!keep.includes("/")) settings.deleteIfEmpty();
      }
      if (ours(settings).length === 0) removeLauncher(name);
      return hooks.length > 0;
    },

    status(dir, isItsOwn) {
      try {
        const settings = open();
        const hooks = ours(settings, isItsOwn ? [wordFor(dir), ""] : [wordFor(dir)]);
        return hooks.length > 0 ? launcherStatus(name, obstacle(name, settings.json, hooks)) : undefined;
      } catch (error) {
        return hasLauncher(name) ? { live: false, note: messageOf(error) } : undefined;
      }
    },
  };
}
