import { lstatSync } from "node:fs";
import { join } from "node:path";
import { BOOTSTRAP } from "../../layouts/openclaw-cut.js";
import { realPath } from "../../util/real-path.js";
import { namesIn } from "../folders.js";
import { switchedOff, type Unloaded } from "../harness.js";
import { configFile, settingFor, stateDir, workspaces } from "./config.js";

function linked(dir: string, name: string): Unloaded[] {
  const stats = lstatSync(join(dir, name), { throwIfNoEntry: false });
  const kind = stats?.isSymbolicLink() ? "symlink" : stats?.isFile() && stats.nlink > 1 ? "hard link" : undefined;
  return kind
    ? [{ problem: `OpenClaw skips ${name}, since it is a ${kind}`, advice: "Put a copy of the file in its place." }]
    : [];
}

/** Only the top of the workspace is loaded, and only under the exact names. */
function misplaced(dir: string, agent: string, name: string): Unloaded[] {
  const isThere = namesIn(dir).includes(name);
  const folders = [
    dir,
    join(dir, "memory"),
    stateDir(),
    join(stateDir(), "agents", agent),
    join(stateDir(), "agents", agent, "agent"),
  ];
  return [...new Set(folders)].flatMap((folder) =>
    namesIn(folder)
      .filter((each) => each.toLowerCase() === name.toLowerCase() && join(folder, each) !== join(dir, name))
      // Beside the real file, one in the workspace is an ordinary note.
      .filter(() => !isThere || !folder.startsWith(dir))
      .filter((each) => realPath(join(folder, each)) !== realPath(join(dir, name)))
      .filter((each) => each === name || (folder === dir && name === "MEMORY.md"))
      .map((each) => ({
        problem: `OpenClaw does not put ${join(folder, each)} in the prompt`,
        advice: `It loads only ${join(dir, name)}, so move the text there.`,
        partly: isThere,
      })),
  );
}

export function unloadedByOpenClaw(dir: string): Unloaded[] {
  const agent = workspaces().find((place) => place.dir === dir)?.name ?? "main";
  if (settingFor(agent, "contextInjection") === "never")
    return [switchedOff(`contextInjection is "never" in ${configFile()}`, "Remove that setting.")];
  return BOOTSTRAP.flatMap((name) => [...linked(dir, name), ...misplaced(dir, agent, name)]);
}
