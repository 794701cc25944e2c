import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HARNESSES, type HarnessName } from "../harness/harnesses.js";
import { codexHome } from "../harness/homes.js";
import { isRecord } from "../util/collections.js";
import { DoctorError, messageOf } from "../util/errors.js";
import { ensureFile, readIfPresent } from "../util/files.js";
import { shellWord } from "../util/shell.js";
import { shown } from "../util/text.js";
import { type CommandHook, HookSettings } from "./hook-settings.js";
import type { Liveness } from "./hook-status.js";
import { hasLauncher, installLauncher, launcherPath, removeLauncher } from "./launcher.js";
import { MOD_HEADER, modPath, modSource } from "./letta-mod.js";

/** A note beside the launcher, of the parts of the settings that were there, and empty, before our entry. */
const emptyPartsFile = (name: HarnessName): string => `${launcherPath(name)}.empty-parts`;

const emptyPartsOf = (name: HarnessName): string[] => readIfPresent(emptyPartsFile(name))?.split("\n") ?? [];

/** The memory that an entry of ours names, as a shell word; "" if it finds the memory at run time. */
function memoryIn({ command }: CommandHook, name: HarnessName): string | undefined {
  const entry = new RegExp(
    `memfs-doctor['")]* remind --harness ${name}(?: --auto-commit| --layout \\S+)* ?(.*) \\|\\| true$`,
    "s",
  );
  return entry.exec(command)?.[1];
}

function openSettings(
  name: HarnessName,
): { file: string; settings: HookSettings; events: string[]; timeout: number } | undefined {
  const { settings, events } = HARNESSES[name];
  if (!settings) return undefined;
  const file = settings.file();
  return {
    file,
    settings: new HookSettings(file, settings.allowsComments),
    events: Object.values(events),
    timeout: settings.timeout,
  };
}

/** Reads all that it needs at once, so that it fails before anything is written. The function it returns does the writing. */
export function prepareReminder(
  name: HarnessName,
  dir: string | undefined,
  options: readonly string[],
): () => { file: string; changed: boolean } {
  const opened = openSettings(name);
  if (!opened) {
    const file = modPath();
    if (!(readIfPresent(file) ?? MOD_HEADER).includes("memfs-doctor")) {
      throw new DoctorError(`${shown(file)} is not ours, so it was left alone. Move it away, then run this again`);
    }
    return () => ({
      file,
      changed: [installLauncher(name), ensureFile(file, modSource(launcherPath(name), options))].includes(true),
    });
  }

  const { file, settings, events, timeout } = opened;
  const memory = dir ? shellWord(dir) : "";
  // A hook that fails can swallow the user's prompt.
  const command = [shellWord(launcherPath(name)), "remind --harness", name, ...options, memory, "|| true"]
    .filter(Boolean)
    .join(" ");
  const emptyParts = settings.emptyParts(events);
  for (const event of events) {
    const ours = settings.commands(event).find((hook) => memoryIn(hook, name) === memory);
    if (!ours) settings.append(event, command, timeout);
    else if (ours.command !== command) settings.setCommand(ours, command);
  }
  return () => {
    const launcher = installLauncher(name);
    if (emptyParts.length > 0) ensureFile(emptyPartsFile(name), emptyParts.join("\n"));
    return { file, changed: settings.save() || launcher };
  };
}

/** Removes the entries for one memory or, without `dir`, all of ours. Returns the file that changed, if one did. */
export function uninstallReminder(name: HarnessName, dir: string | undefined): string | undefined {
  const opened = openSettings(name);
  if (!opened) {
    const isOurs = readIfPresent(modPath())?.startsWith(MOD_HEADER);
    if (isOurs) rmSync(modPath());
    removeLauncher(name);
    return isOurs ? modPath() : undefined;
  }
  const { file, settings, events } = opened;
  const ours = (): CommandHook[] =>
    events.flatMap((event) => settings.commands(event)).filter((hook) => memoryIn(hook, name) !== undefined);
  const doomed = ours().filter((hook) => !dir || memoryIn(hook, name) === shellWord(dir));
  for (const hook of doomed.toReversed()) settings.remove(hook, emptyPartsOf(name));
  if (doomed.length > 0) settings.save();
  if (ours().length === 0) {
    if (doomed.length > 0 && !emptyPartsOf(name).includes("/")) settings.deleteIfEmpty();
    removeLauncher(name);
  }
  return doomed.length > 0 ? file : undefined;
}

function obstacle(name: HarnessName, json: Record<string, unknown>, hooks: readonly CommandHook[]): string | undefined {
  if (json.disableAllHooks === true) return "disableAllHooks is set";
  if (isRecord(json.hooksConfig) && json.hooksConfig.enabled === false) return "hooksConfig.enabled is false";
  if (name !== "codex") return undefined;
  const config = readIfPresent(join(codexHome(), "config.toml")) ?? "";
  const trusted = hooks.every(({ event, path }) =>
    config.includes(`hooks.json:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${path[2]}:${path[4]}"]`),
  );
  return trusted ? undefined : "Codex skips it until you trust it: start codex and review its hooks";
}

/** Nothing if this harness has no reminder for the memory. `isItsOwn` says that the harness would find it by itself. */
export function reminderStatus(name: HarnessName, dir: string, isItsOwn: boolean): Liveness | undefined {
  const verdict = (note: string | undefined): Liveness => ({ live: !note, note });
  const lostLauncher = hasLauncher(name) ? undefined : "its launcher is missing";
  try {
    const opened = openSettings(name);
    if (!opened) {
      if (!isItsOwn || !existsSync(modPath())) return undefined;
      return verdict(process.env.LETTA_DISABLE_MODS === "1" ? "LETTA_DISABLE_MODS is set" : lostLauncher);
    }
    const covers = (hook: CommandHook): boolean =>
      [shellWord(dir), ...(isItsOwn ? [""] : [])].includes(memoryIn(hook, name) ?? "none of ours");
    const hooks = opened.events.flatMap((event) => opened.settings.commands(event).filter(covers));
    return hooks.length > 0 ? verdict(obstacle(name, opened.settings.json, hooks) ?? lostLauncher) : undefined;
  } catch (error) {
    return hasLauncher(name) ? verdict(messageOf(error)) : undefined;
  }
}
