import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DoctorError } from "../util/errors.js";
import { ensureFile, readIfPresent } from "../util/files.js";
import { shown } from "../util/text.js";
import { lettaMods } from "./homes.js";
import { installLauncher, launcherPath, launcherStatus, removeLauncher } from "./launcher.js";
import type { ReminderSetup } from "./reminder.js";

const MOD_HEADER =
  "// Written by `memfs-doctor install --harness letta`, and removed by `memfs-doctor uninstall --harness letta`.";

/** The mod asks Letta for each agent's memory, so one serves them all. */
const modSource = (launcher: string, options: readonly string[]): string => `${MOD_HEADER}
import { execFile } from "node:child_process";

const COMMAND = ${JSON.stringify([launcher, "remind", "--harness", "letta", ...options])};

export default function activate(letta) {
  if (!letta.capabilities.events.turns) return;
  const continuing = new Set();
  const sessionOf = (event) => \`\${event.agentId}/\${event.conversationId}\`;
  const wrap = (text) => \`<system-reminder>\\n\${text}\\n</system-reminder>\`;

  function ask(name, event, { memfs, signal }) {
    if (!memfs?.memoryDir) return {};
    return new Promise((done) => {
      const child = execFile("sh", [...COMMAND, memfs.memoryDir], { timeout: 10_000, signal }, (_error, stdout) => {
        try {
          const answer = JSON.parse(stdout);
          if (answer.systemMessage) letta.ui?.notify?.(answer.systemMessage);
          done(answer);
        } catch {
          done({});
        }
      });
      child.stdin.on("error", () => {}).end(JSON.stringify({ hook_event_name: name, session_id: sessionOf(event) }));
    });
  }

  const stops = [
    letta.events.on("turn_start", async (event, context) => {
      // A continuation starts a turn too, and already holds the reminder.
      if (continuing.delete(sessionOf(event))) return;
      const text = (await ask("turn_start", event, context)).hookSpecificOutput?.additionalContext;
      if (text) return { input: [{ role: "user", content: wrap(text) }, ...event.input] };
    }),
    letta.events.on("turn_end", async (event, context) => {
      const { reason } = await ask("turn_end", event, context);
      if (!reason) return;
      continuing.add(sessionOf(event));
      return { continue: wrap(reason) };
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
`;

/** The reminder as a mod of Letta's. */
export function lettaMod(): ReminderSetup {
  const file = join(lettaMods(), "memfs-doctor.mjs");
  const isOurs = (): boolean => readIfPresent(file)?.startsWith(MOD_HEADER) ?? false;
  return {
    file,

    prepare(_dir, options) {
      if (existsSync(file) && !isOurs()) {
        throw new DoctorError(`${shown(file)} is not ours, so it was left alone. Move it away, then run this again`);
      }
      return () =>
        [installLauncher("letta"), ensureFile(file, modSource(launcherPath("letta"), options))].includes(true);
    },

    remove() {
      const existed = isOurs();
      if (existed) rmSync(file);
      removeLauncher("letta");
      return existed;
    },

    status(_dir, isItsOwn) {
      const obstacle = process.env.LETTA_DISABLE_MODS === "1" ? "LETTA_DISABLE_MODS is set" : undefined;
      return isItsOwn && isOurs() ? launcherStatus("letta", obstacle) : undefined;
    },
  };
}
