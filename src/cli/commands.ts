import baseline from "./baseline.js";
import check from "./check.js";
import type { Command } from "./command.js";
import context from "./context.js";
import explain from "./explain.js";
import fix from "./fix.js";
import guard from "./guard.js";
import health from "./health.js";
import init from "./init.js";
import install from "./install.js";
import log from "./log.js";
import migrate from "./migrate.js";
import prompt from "./prompt.js";
import redact from "./redact.js";
import remind from "./remind.js";
import report from "./report.js";
import restore from "./restore.js";
import split from "./split.js";
import uninstall from "./uninstall.js";

/** By what a person comes to do. */
export const GROUPS: Record<string, Command[]> = {
  "Protect an agent": [install, uninstall, init],
  "See how a memory is doing": [health, check, context, report, explain],
  "Get lost text back": [log, restore],
  Repair: [fix, split, redact, migrate],
  "For teams and harness authors": [baseline, prompt, remind, guard],
};

export const COMMANDS = Object.values(GROUPS).flat();

/** What runs when no command is named. */
export const DEFAULT_COMMAND = health;
