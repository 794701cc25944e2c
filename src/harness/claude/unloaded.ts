import { basename, dirname, isAbsolute, join } from "node:path";
import { realPath } from "../../util/real-path.js";
import { checkoutOf, hasNotes, isOn, isSet, namesIn, readText, withHome } from "../folders.js";
import { switchedOff, type Unloaded } from "../harness.js";
import { settingsAt, textIn } from "../values.js";
import { agentFoldersOf, home, placeHolding, placesOfSubagent, settingsOf } from "./places.js";

/** In the order of `placesOfSubagent`. */
const SCOPES = ["user", "project", "local"];

/** The `memory` field of a sub-agent's definition, which chooses one of its three folders. */
function scopeOf(name: string, project: string | undefined): string | undefined {
  const folders = [...(project ? [join(project, ".claude/agents")] : []), join(home(), "agents")];
  const headers = folders
    .flatMap((folder) => namesIn(folder).map((file) => readText(join(folder, file))))
    .map((text) => /^---\r?\n([\s\S]*?)\n---/.exec(text)?.[1] ?? "");
  const field = (header: string, key: string) => new RegExp(`^${key}: *["']?([\\w-]+)`, "m").exec(header)?.[1];
  return field(headers.find((header) => field(header, "name") === name) ?? "", "memory");
}

/** A changed definition, or a start in a subfolder, gives a sub-agent a second folder. */
function splitMemory(dir: string, given: string | undefined): Unloaded[] {
  const [name, start] = [basename(dir), given ?? process.cwd()];
  const project = checkoutOf(start) ?? start;
  const folders = placesOfSubagent(name, project).map((place) => place.dir);
  // Another project may define the same name in another way, so the user's folder is not called unloaded for certain.
  const used = folders[SCOPES.indexOf(scopeOf(name, project) ?? "")];
  const other = [...folders, ...placesOfSubagent(name, start).map((place) => place.dir)].find(
    (each) => realPath(each) !== realPath(dir) && hasNotes(each),
  );
  if (given && used && realPath(used) !== realPath(dir)) {
    const problem = `the sub-agent ${name} loads ${used}, and not this folder`;
    return [{ problem, advice: "This takes the notes there:", args: ["move", dir, "--to", used] }];
  }
  if (!other) return [];
  const [from, to] = used === other ? [dir, other] : [other, dir];
  const problem = `the memory of the sub-agent ${name} is split between this folder and ${other}, and it loads only one`;
  const advice = used ? "This joins them:" : "The memory field of its definition says which. If it is this one, run:";
  return [{ problem, advice, args: ["move", from, "--to", to], partly: true }];
}

const OFF_SWITCH = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";

function whyOff(project: string | undefined): Unloaded[] {
  const [inEnv] = settingsAt(settingsOf(project), "env", OFF_SWITCH);
  if (inEnv ? isOn(inEnv.value) : isSet(OFF_SWITCH))
    return [switchedOff(`${OFF_SWITCH} is set${inEnv ? ` in ${inEnv.file}` : ""}`, "Unset that variable.")];
  const [setting] = settingsAt(settingsOf(project), "autoMemoryEnabled");
  return setting?.value === false
    ? [switchedOff(`autoMemoryEnabled is false in ${setting.file}`, "Remove that setting.")]
    : [];
}

/** The agent's notes go to the usual folder all the same, and those in the one that the person meant stay unread. */
function ignoredDirectory(project: string | undefined): Unloaded[] {
  const [setting] = settingsAt(settingsOf(project), "autoMemoryDirectory");
  const path = textIn(setting?.value);
  if (!path || isAbsolute(withHome(path))) return [];
  const problem = `Claude Code ignores the autoMemoryDirectory in ${setting?.file}, since it is a relative path`;
  return [{ problem, advice: "Start it with / or ~/, or remove it.", partly: true }];
}

export function unloadedByClaude(dir: string, project: string | undefined): Unloaded[] {
  const off = whyOff(project);
  if (placeHolding(dir)?.ofAnother) return [...off, ...splitMemory(dir, project)];
  const subagents = project ? agentFoldersOf(project) : [];
  const split = subagents
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((each) => hasNotes(each) && splitMemory(each, project).length > 0);
  const pointer = (each: string): Unloaded => ({
    problem: `the memory of the sub-agent ${basename(each)} is not all in one folder`,
    advice: `For its part in ${basename(dirname(each))}, run:`,
    args: ["status", each],
    partly: true,
  });
  return [...off, ...ignoredDirectory(project), ...split.slice(0, 1).map(pointer)];
}
