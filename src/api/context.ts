import { type Masked, mask, quote } from "../engine/mask.js";
import { requireFolder } from "../git/repository.js";
import { pathsOf } from "../git/status.js";
import { readText } from "../harness/folders.js";
import { harnessNamed } from "../harness/harnesses.js";
import { instructionFiles } from "../harness/instructions.js";
import { memoryAt } from "../harness/memories.js";
import type { LayoutName } from "../layouts/index.js";
import { firstBytes } from "../layouts/instructions.js";
import type { Document } from "../markdown/document.js";
import { coreOf, tokensIn } from "../memory/core.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { describeDropped } from "../memory/size-advice.js";
import type { Context, InstructionLine, LoadedFile, OtherFile } from "../report/context.js";
import { headOf } from "../tree/capabilities.js";
import { EMPTY_TREE, partlyChanged } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { depthOf, isIndex, parentOf } from "../util/paths.js";
import { realPath, wayDown } from "../util/real-path.js";
import { digits } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { openPending, withFolderIndex } from "../workspace/open.js";
import type { LayoutChoice, Workspace } from "../workspace/workspace.js";
import { presentHarnesses } from "./targets.js";
import { reachOfNotes } from "./view/reach.js";

export function loadedFiles(memory: Memory, sources: readonly Memory[] = [memory]): LoadedFile[] {
  return coreOf(memory).files.map(({ path, text, characters, dropped }) => {
    const document = memory.document(path) as Document;
    // A cut can halve a secret, or part it from its label, so a file that has one is masked before it is cut.
    const safe = dropped && document.secrets.length > 0 ? quote(document.text, sources) : undefined;
    const lineAt = (offset: number): number => document.text.slice(0, offset).split("\n").length;
    const kept = safe
      ?.split("\n")
      .filter((_, line) => dropped && (line + 1 < lineAt(dropped.start) || line >= lineAt(dropped.end)));
    return {
      path: mask(path, sources),
      characters,
      tokens: tokensIn(Buffer.byteLength(text)),
      text: quote(kept?.join("\n") ?? text, sources),
      neverLoaded: dropped && mask(describeDropped(document, dropped), sources),
    };
  });
}

function otherFiles(memory: Memory, sources: readonly Memory[]): OtherFile[] {
  const reaches = reachOfNotes(memory).filter(([, reach]) => reach !== "core");
  memory.prefetch(reaches.map(([path]) => path));
  return reaches.flatMap(([path, reach]) => {
    const document = memory.document(path);
    return document ? { path: mask(path, sources), characters: memory.characters(document), reach } : [];
  });
}

/** What these harnesses load in a project. By default, those that are on this machine. */
export function instructionsIn(project: string | undefined, harnesses = presentHarnesses()): InstructionLine[] {
  const files = harnesses.flatMap((harness) =>
    instructionFiles(harness, project).map((file) => ({ ...file, harness })),
  );
  return Array.from(
    groupBy(files, ({ path }) => path),
    ([path, loads]) => {
      const { room = Number.POSITIVE_INFINITY, harness } = loads.find((each) => each.room !== undefined) ?? {};
      const { characters, bytes = 0, text, dropped } = firstBytes(readText(path), room);
      const cut = `from line ${digits(text.split("\n").length)} on, since ${harness?.title} has room for ${digits(room)} of its ${digits(bytes)} bytes`;
      return {
        path: mask(path, undefined),
        characters,
        harnesses: loads.map((each) => mask(each.harness.title, undefined)),
        neverLoaded: dropped && mask(cut, undefined),
      };
    },
  );
}

function instructionsBeside(dir: string, { layout }: Memory): InstructionLine[] {
  const known = memoryAt(dir);
  const harness = harnessNamed(known?.harness);
  if (!harness) return layout.only ? instructionsIn(dir) : [];
  const project = known?.project?.dir;
  const cwd = realPath(".");
  // A conversation that starts in a subfolder loads the files on the way there too.
  const start = project && wayDown(project, cwd) === undefined ? project : cwd;
  const others = project ? presentHarnesses().filter((each) => each !== harness) : [];
  return instructionsIn(start, [harness, ...others]);
}

function contextOf(workspace: Workspace, onDisk: Memory, layout: LayoutChoice): Context {
  const status = workspace.git?.status;
  const fromHead = status !== undefined && onDisk.layout.takesEffect === "commit";
  const memory = fromHead ? openPending(workspace, { layout }).after.at(headOf(treeOf(onDisk)) ?? EMPTY_TREE) : onDisk;
  const uncommitted = pathsOf(status?.uncommitted);
  // The commit's other files are those on disk.
  const sources = fromHead ? [memory.at(partlyChanged(EMPTY_TREE, treeOf(memory), uncommitted)), onDisk] : [memory];
  const safe = (text: string): Masked => mask(text, sources);
  const isListed = (path: string): boolean => isIndex(path) && depthOf(path) === 1 && memory.isGoverned(path);
  const listed = memory.layout.index === "chain" ? memory.markdownPaths.filter(isListed).sort() : [];
  return {
    layout: memory.layout.name as LayoutName,
    assumed: memory.config.certainty === "assumed",
    takesEffect: memory.layout.takesEffect,
    source: fromHead ? "commit" : "disk",
    commit: fromHead && status.head ? safe(status.head) : undefined,
    loaded: memory.layout.prompt && loadedFiles(memory, sources),
    folders: listed.map((path) => safe(`${parentOf(path)}/`)),
    onDemand: otherFiles(memory, sources),
    uncommitted: uncommitted.map(safe),
    instructions: instructionsBeside(workspace.dir, memory),
  };
}

/** What the model is given from a memory now, and what it can only look up. */
export function context(dir: string, { layout }: { layout?: LayoutChoice } = {}): Context {
  const { workspace, memory: onDisk } = openEvenIfGone(requireFolder(dir), { layout });
  return withFolderIndex(workspace, onDisk, () => contextOf(workspace, onDisk, layout));
}
