import type { Masked } from "../../engine/mask.js";
import { isShallow } from "../../git/repository.js";
import { LAYOUT_NAMES } from "../../layouts/index.js";
import type { Memory } from "../../memory/memory.js";
import type { Concern, NoteCounts, Verdict } from "../../report/view.js";
import { program } from "../../util/program.js";
import { commandLine } from "../../util/shell.js";
import { listed } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern, safely } from "./concern.js";

export function assumedConcern({ dir }: Workspace, memory: Memory): Concern[] {
  const { name } = memory.layout;
  if (memory.config.certainty !== "assumed") return [];
  const others = LAYOUT_NAMES.filter((each) => each !== name).join(", ");
  const words = {
    problem: `its layout is only assumed to be ${name}, so the findings may be wrong`,
    advice: `Nothing is repaired or installed on a guess, so first name the layout: ${name}, or else ${others}.`,
    command: commandLine([...program(), dir, "--layout", name]),
  };
  return [concern(memory, "assumed", "warn", words)];
}

/** What a clean verdict would not cover. */
export function uncheckedIn(
  { git }: Workspace,
  memory: Memory,
  notes: NoteCounts,
  others: readonly string[],
): Masked[] {
  const { layout, settings } = memory;
  const off = Object.keys(settings.rules).filter((id) => settings.rules[id] === "off");
  const ignored = memory.notes.filter((path) => settings.isIgnored(path));
  return [
    !layout.prompt && "what is in the prompt, which this layout does not say",
    !layout.index &&
      notes.unchecked > 0 &&
      "whether the agent can find each note, since no index is meant to list them",
    ...others,
    git && isShallow(git.repository) && "the history that this shallow clone lacks",
    off.length > 0 && `the rules that the settings turn off: ${listed(off, 6)}`,
    ignored.length > 0 && `the notes that the settings ignore: ${listed(ignored, 2)}`,
  ].flatMap((clause) => (clause ? safely(clause, memory) : []));
}

export function verdictOf(concerns: readonly Concern[], unchecked: readonly Masked[]): Verdict {
  if (concerns.some(({ level }) => level === "error")) return "unhealthy";
  return concerns.length > 0 ? "attention" : unchecked.length > 0 ? "unchecked" : "healthy";
}
