import baseline from "./baseline.js";
import check from "./check.js";
import type { Subcommand } from "./command.js";
import context from "./context.js";
import explain from "./explain.js";
import fix from "./fix.js";
import forget from "./forget.js";
import guard from "./guard.js";
import health from "./health.js";
import init from "./init.js";
import install from "./install.js";
import log from "./log.js";
import migrate from "./migrate.js";
import move from "./move.js";
import prompt from "./prompt.js";
import redact from "./redact.js";
import remind from "./remind.js";
import report from "./report.js";
import restore from "./restore.js";
import split from "./split.js";
import uninstall from "./uninstall.js";

/** What runs when no command is named. */
export const DEFAULT_COMMAND: Subcommand = { ...health, name: "$0" };

/** What a person needs first, and then the rest by what they come to do. */
export const GROUPS: Record<string, Subcommand[]> = {
  "Start here": [install, health, log, restore, forget],
  "Look closer": [check, context, report, explain],
  "Repair and move": [fix, split, redact, move, migrate],
  "Set up": [init, baseline, uninstall],
  "For harness authors": [prompt, remind, guard],
};

export const COMMANDS = [DEFAULT_COMMAND, ...Object.values(GROUPS).flat()];
