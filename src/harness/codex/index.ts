import { homedir } from "node:os";
import { join } from "node:path";
import { realPath } from "../../util/real-path.js";
import { folderFrom } from "../folders.js";
import type { Harness, Place } from "../harness.js";
import { patchTool } from "../tools/patch.js";
import { byPermission } from "../tools/replies.js";
import { obstacleIn } from "./trust.js";

const home = (): string => folderFrom("CODEX_HOME", join(homedir(), ".codex"));

/** Which of them it loads depends on its config, and on which folders exist. We never create one. */
const places = (): Place[] => ["memories", "memories_v2"].map((name) => ({ dir: join(home(), name) }));

export const codex: Harness<"codex"> = {
  name: "codex",
  title: "Codex",
  layout: "codex",
  home,
  places,
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    // Its consolidation is an agent with no transcript that works in the memory's folder.
    refine: ({ cwd }, { transcript_path }) =>
      transcript_path === null && places().some(({ dir }) => realPath(dir) === realPath(cwd))
        ? { writer: "consolidation" }
        : {},
    guardEvent: "PreToolUse",
    fileTools: { apply_patch: patchTool },
    shellTools: ["Bash"],
    reply: byPermission,
    setup: {
      kind: "commands",
      file: () => join(home(), "hooks.json"),
      dialect: "json",
      timeout: 10,
      onWindows: "powershell",
      // It filters no command, but an entry of its own leaves the person's trust in the other as it is.
      shellFilters: [undefined],
      obstacle: (entry) => obstacleIn(home(), entry),
    },
  },
};
