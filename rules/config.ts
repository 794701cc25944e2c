import { settingsFilesOf } from "../src/config/settings.js";
import { ALL_LAYOUTS } from "../src/layouts/index.js";
import { defineRule } from "../src/memory/rule.js";

export default defineRule({
  id: "config",
  level: "block",
  layouts: ALL_LAYOUTS,
  summary: "The settings are valid, and only the person changes them.",
  why: "Settings that cannot be read would quietly turn limits and protections off, so they stop every commit until they are mended. An agent that can change the settings can lift every other rule.",
  instruction: ({ layout }) => `Never change ${settingsFilesOf(layout).join(" or ")}: ask the person.`,
  examples: {
    bad: { ".memfs.config.json": '{ "version": 1, "maxDepht": 3 }\n' },
    good: { ".memfs.config.json": '{ "version": 1, "maxDepth": 3 }\n' },
  },

  *check({ memory: { limits, settings } }) {
    for (const { path, start, message } of [...limits.problems, ...settings.problems]) {
      yield { path, start, message: `${path} ${message}`, hint: `Ask the person to correct ${path}`, standing: true };
    }
  },

  *review({ change, settingsChange }) {
    if (settingsChange === "allow" || (settingsChange === "warn" && change.before.paths.length === 0)) return;
    for (const path of settingsFilesOf(change.after.layout).filter((each) => change.touched.has(each))) {
      if (settingsChange === "warn") {
        yield { path, message: `${path} was changed`, hint: "Confirm that the person approved it", mild: true };
        continue;
      }
      const undo = change.before.has(path) ? `undo yours: ${change.restoreCommand([path])}` : "delete this file";
      const hint = `Ask the person to make this change, and ${undo}`;
      yield { path, message: `${path} belongs to the person, and was changed without approval`, hint };
    }
  },
});
