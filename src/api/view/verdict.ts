import type { Masked } from "../../engine/mask.js";
import type { Summary } from "../../engine/result.js";
import { isShallow } from "../../git/repository.js";
import type { KnownMemory } from "../../harness/memories.js";
import { LAYOUT_NAMES } from "../../layouts/index.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { leadsOut } from "../../memory/symlinks.js";
import type { Concern, HealthVerdict, NoteCounts } from "../../report/view.js";
import { isVendored } from "../../util/paths.js";
import { program } from "../../util/program.js";
import { commandLine } from "../../util/shell.js";
import { listed, shown } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern, safely } from "./concern.js";

const MANY_BLOCKED = 20;

export function assumedConcern({ dir }: Workspace, memory: Memory, { block }: Summary): Concern[] {
  if (memory.config.certainty !== "assumed") return [];
  // A harness that refused nearly every note cannot have written them, and its repairs would touch them all.
  const name = block > Math.max(MANY_BLOCKED, memory.notes.length / 2) ? "plain" : memory.layout.name;
  const others = LAYOUT_NAMES.filter((each) => each !== name).join(", ");
  const words = {
    problem: `its layout is only assumed to be ${memory.layout.name}, so the findings may be wrong`,
    advice: `Nothing is repaired or installed on a guess, so first name the layout: ${name}, or else ${others}.`,
    command: commandLine([...program(), dir, "--layout", name]),
  };
  return [concern(memory, "assumed", "warn", words)];
}

export function strandedConcern(memory: Memory, known: KnownMemory | undefined): Concern[] {
  if (!known?.project?.gone || memory.notes.length === 0) return [];
  const words = {
    problem: `its project's folder, ${shown(known.project.dir)}, is gone, so no agent loads it`,
    advice: "If the project has moved, run this in its new folder:",
    command: memory.command("move", "--to", "."),
  };
  return [concern(memory, "stranded", "warn", words)];
}

/** Listed as unchecked, but without lowering the verdict: in such a layout, no memory could pass. */
export const reachCaveat = (memory: Memory, { unchecked }: NoteCounts): Masked[] =>
  memory.layout.index || !memory.layout.prompt || unchecked === 0
    ? []
    : [safely("whether the agent can find each note, since no index is meant to list them", memory)];

/** What a clean verdict would not cover. */
export function uncheckedIn({ git }: Workspace, memory: Memory, others: readonly string[]): Masked[] {
  const { layout, settings } = memory;
  const off = Object.keys(settings.rules).filter((id) => settings.rules[id] === "off");
  const ignored = memory.notes.filter((path) => settings.isIgnored(path));
  const { files } = treeOf(memory);
  const links = memory.paths.filter(
    (path) => files.get(path)?.mode === "symlink" && !isVendored(path) && leadsOut(memory, path),
  );
  return [
    !layout.prompt && "what is in the prompt, which this layout does not say",
    ...others,
    git && isShallow(git.repository) && "the history that this shallow clone lacks",
    links.length > 0 && `what these symlinks lead to: ${listed(links.map(shown))}`,
    off.length > 0 && `the rules that the settings turn off: ${listed(off, 6)}`,
    ignored.length > 0 && `the notes that the settings ignore: ${listed(ignored, 2)}`,
  ].flatMap((clause) => (clause ? safely(clause, memory) : []));
}

export function verdictOf(concerns: readonly Concern[], unchecked: readonly Masked[]): HealthVerdict {
  if (concerns.some(({ level }) => level === "error")) return "unhealthy";
  return concerns.length > 0 ? "attention" : unchecked.length > 0 ? "unchecked" : "healthy";
}
