import { basename, dirname, join } from "node:path";
import { realPath } from "../../util/real-path.js";
import { checkoutOf, hasNotes, isSet, namesIn, readText } from "../folders.js";
import { switchedOff, type Unloaded } from "../harness.js";
import { agentFoldersOf, home, placeHolding, placesOfSubagent, settingsFor } from "./places.js";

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

export function unloadedByClaude(dir: string, project: string | undefined): Unloaded[] {
  const [setting] = settingsFor("autoMemoryEnabled", project);
  const off = isSet("CLAUDE_CODE_DISABLE_AUTO_MEMORY")
    ? [switchedOff("CLAUDE_CODE_DISABLE_AUTO_MEMORY is set", "Unset that variable.")]
    : setting?.value === false
      ? [switchedOff(`autoMemoryEnabled is false in ${setting.file}`, "Remove that setting.")]
      : [];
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
  return [...off, ...split.slice(0, 1).map(pointer)];
}
