import { INSTRUCTION_FILES } from "../../layouts/instructions.js";
import { upFrom, variable } from "../folders.js";
import { allHooksOff, byPermission, type Harness } from "../harness.js";
import { editTool, multiEditTool, writeTool } from "../tools/edits.js";
import { home, placeHolding, places, placesIn, placesOfSubagent, settingsOf, userSettings } from "./places.js";
import { unloadedByClaude } from "./unloaded.js";

export const claude: Harness<"claude"> = {
  name: "claude",
  title: "Claude Code",
  layout: "claude",
  home,
  places,
  placesIn,
  placeOf: placeHolding,
  unloaded: unloadedByClaude,
  instructions: {
    ...INSTRUCTION_FILES.claude,
    imports: true,
    folders: (cwd) => upFrom(cwd).reverse(),
    chosen: (paths) =>
      paths.some((path) => /CLAUDE(\.local)?\.md$/.test(path))
        ? paths.filter((path) => !path.endsWith("AGENTS.md"))
        : paths,
  },
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    subagents: { events: { SubagentStart: "start", SubagentStop: "end" }, placesOf: placesOfSubagent },
    projectDir: () => variable("CLAUDE_PROJECT_DIR"),
    guardEvent: "PreToolUse",
    fileTools: { Write: writeTool, Edit: editTool, MultiEdit: multiEditTool },
    shellTools: ["Bash"],
    // A `decision` at the end of a turn would reach the model twice, once as an error.
    reply: ({ reason, context, notice }, event) =>
      byPermission(event.isToolCall ? { reason, context, notice } : { context: reason ?? context, notice }, event),
    setup: {
      kind: "commands",
      file: userSettings,
      dialect: "json",
      timeout: 10,
      onWindows: "arguments",
      // It matches each part of a line without its redirections, and a line that it cannot take apart matches all.
      shellFilters: ["Bash(echo *)", "Bash(printf *)", "Bash(cat)", "Bash(tee *)", "Bash(*sh -*c *)"],
      obstacle: (_entry, project) => allHooksOff(settingsOf(project)),
    },
  },
};
