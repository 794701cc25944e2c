import { variable } from "../folders.js";
import { disabled, type Harness } from "../harness.js";
import { editTool, multiEditTool, writeTool } from "../tools/edits.js";
import { denyPermission } from "../tools/replies.js";
import { placeOf, places, placesIn, settingsFor, subagentPlaces, userSettings } from "./places.js";

export const claude: Harness<"claude"> = {
  name: "claude",
  title: "Claude Code",
  layout: "claude",
  places,
  placesIn,
  placeOf,
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    subagents: { events: { SubagentStart: "start", SubagentStop: "end" }, placesOf: subagentPlaces },
    projectDir: () => variable("CLAUDE_PROJECT_DIR"),
    guardEvent: "PreToolUse",
    fileTools: { Write: writeTool, Edit: editTool, MultiEdit: multiEditTool },
    refusal: denyPermission,
    setup: {
      kind: "commands",
      file: userSettings,
      dialect: "json",
      timeout: 10,
      onWindows: "arguments",
      obstacle(_entry, project) {
        const [setting] = settingsFor("disableAllHooks", project);
        return setting?.value === true ? disabled(`disableAllHooks is set in ${setting.file}`) : undefined;
      },
    },
  },
};
