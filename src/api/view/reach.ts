import { hasIndexChain, needsIndexing, unreached } from "../../links/reach.js";
import { coreOf } from "../../memory/core.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import type { Reach } from "../../report/context.js";
import { isUnreachable, type NoteCounts } from "../../report/view.js";
import { overlay } from "../../tree/tree.js";
import { ancestorsOf, INDEX, inside } from "../../util/paths.js";

/** Whether no index leads to a note. For a whole folder, `unreached` names only its index. */
function lostIn(memory: Memory): (path: string) => boolean {
  const lost = new Set(unreached(memory, memory.notes));
  return (path) => lost.has(path) || ancestorsOf(path).some((folder) => lost.has(inside(folder, INDEX)));
}

/** The memory without the text that the harness cuts off. */
function asLoaded(memory: Memory): Memory | undefined {
  const cut = coreOf(memory).files.filter(({ dropped }) => dropped);
  const texts = new Map(cut.map(({ path, text }) => [path, Buffer.from(text)]));
  return cut.length > 0 ? memory.at(overlay(treeOf(memory), texts)) : undefined;
}

/** How the agent comes by each note. */
function reachIn(memory: Memory): (path: string) => Reach {
  const core = new Set(coreOf(memory).files.map(({ path }) => path));
  const { index } = memory.layout;
  if (!index) return (path) => (core.has(path) ? "core" : "unchecked");
  const loaded = asLoaded(memory);
  const [isLost, isPastCut] = [lostIn(memory), loaded && lostIn(loaded)];
  return (path) => {
    if (core.has(path)) return "core";
    if (!memory.isGoverned(path)) return "unchecked";
    if (index === "chain" && !hasIndexChain(memory, path)) return "hidden";
    if (!memory.has(INDEX) || isLost(path)) return "unindexed";
    if (!needsIndexing(memory, path)) return "unchecked";
    return isPastCut?.(path) ? "cut" : "indexed";
  };
}

export function reachOfNotes(memory: Memory): [path: string, reach: Reach][] {
  const reachOf = reachIn(memory);
  return memory.notes.sort().map((path) => [path, reachOf(path)]);
}

export function noteCounts(memory: Memory): NoteCounts {
  const reaches = reachOfNotes(memory).map(([, reach]) => reach);
  return {
    total: reaches.length,
    core: reaches.filter((reach) => reach === "core").length,
    unreachable: reaches.filter(isUnreachable).length,
    unchecked: reaches.filter((reach) => reach === "unchecked").length,
  };
}
