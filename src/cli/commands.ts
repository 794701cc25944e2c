import baseline from "./baseline.js";
import check from "./check.js";
import type { Subcommand } from "./command.js";
import forget from "./forget.js";
import guard from "./guard.js";
import health from "./health.js";
import log from "./log.js";
import redact from "./redact.js";
import remind from "./remind.js";
import { fixCommand, migrateCommand, moveCommand, splitCommand } from "./repairs.js";
import restore from "./restore.js";
import { initCommand, installCommand, uninstallCommand } from "./setup.js";
import { contextCommand, explainCommand, promptCommand, reportCommand } from "./views.js";

/** What runs when no command is named. */
export const DEFAULT_COMMAND: Subcommand = { ...health, name: "$0" };

/** What a person needs first, and then the rest by what they come to do. */
export const GROUPS: Record<string, Subcommand[]> = {
  "Start here": [installCommand, health, log, restore, forget],
  "Look closer": [check, contextCommand, reportCommand, explainCommand],
  "Repair and move": [fixCommand, splitCommand, redact, moveCommand, migrateCommand],
  "Set up": [initCommand, baseline, uninstallCommand],
  "For harness authors": [promptCommand, remind, guard],
};

export const COMMANDS = [DEFAULT_COMMAND, ...Object.values(GROUPS).flat()];
