// The commands. What each returns is held to src/api/output.ts.
export { baseline } from "./baseline.js";
export { check } from "./check.js";
export { context } from "./context.js";
export { explain } from "./explain.js";
export { fix } from "./fix.js";
export { guard } from "./guard.js";
export { guardCommit } from "./guard-commit.js";
export { install } from "./install.js";
export { lint } from "./lint.js";
export { log } from "./log.js";
export { migrate } from "./migrate.js";
export { prompt } from "./prompt.js";
export { redact } from "./redact.js";
export { remind } from "./remind.js";
export { restore } from "./restore.js";
export { split } from "./split.js";
export { uninstall } from "./uninstall.js";
