import { homedir } from "node:os";
import { join } from "node:path";
import { folderFrom } from "../folders.js";
import type { Harness } from "../harness.js";
import { patchTool } from "../tools/patch.js";
import { denyPermission } from "../tools/replies.js";
import { obstacleIn } from "./trust.js";

const home = (): string => folderFrom("CODEX_HOME", join(homedir(), ".codex"));

export const codex: Harness<"codex"> = {
  name: "codex",
  title: "Codex",
  layout: "codex",
  places: () => [{ dir: join(home(), "memories") }],
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    guardEvent: "PreToolUse",
    fileTools: { apply_patch: patchTool },
    refusal: denyPermission,
    setup: {
      kind: "commands",
      file: () => join(home(), "hooks.json"),
      dialect: "json",
      timeout: 10,
      onWindows: "powershell",
      obstacle: (entry) => obstacleIn(home(), entry),
    },
  },
};
