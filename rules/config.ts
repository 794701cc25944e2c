import { defineRule, SETTINGS_FILES } from "../src/rule-api.js";

export default defineRule({
  id: "config",
  level: "block",
  topic: "settings",
  summary: "The settings are valid, and only the person changes them.",
  why: "Settings that cannot be read would quietly turn limits and protections off, so they stop every commit until they are mended. An agent that can change the settings can lift every other rule.",
  personHint: "Correct this file",
  instruction: () => `Never change ${SETTINGS_FILES.join(", ")}: ask the person.`,
  examples: {
    bad: { ".memfs-doctor.json": '{ "ignor": ["archive/**"] }\n' },
    good: { ".memfs-doctor.json": '{ "ignore": ["archive/**"] }\n' },
  },

  *check({ limits, settings, baseline }) {
    for (const { path, start, message, mild } of [...limits.problems, ...settings.problems, ...baseline.problems]) {
      const hint = `Ask the person to correct ${path}`;
      yield { path, start, message: `${path} ${message}`, hint, mild, alwaysNew: !mild, global: true };
    }
  },

  *review({ change, settingsChange }) {
    if (settingsChange === "allow" || (settingsChange === "warn" && change.before.paths.length === 0)) return;
    for (const path of SETTINGS_FILES.filter((each) => change.touched.has(each))) {
      if (settingsChange === "warn") {
        const hint = "Confirm that the person approved it";
        yield { path, message: `${path} was changed`, hint, mild: true, global: true };
        continue;
      }
      const undo = change.before.has(path) ? `undo yours: ${change.restoreCommand([path])}` : "delete this file";
      const hint = `Ask the person to make this change, and ${undo}`;
      const beforeWrite = `${path} belongs to the person. Tell them what you would change, and why`;
      yield {
        path,
        message: `${path} belongs to the person, and was changed without approval`,
        hint,
        beforeWrite,
        global: true,
      };
    }
  },
});
