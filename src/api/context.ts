import { type Masked, mask, quote } from "../engine/mask.js";
import { requireFolder } from "../git/repository.js";
import { pathsOf } from "../git/status.js";
import { readText, startIn } from "../harness/folders.js";
import { harnessNamed } from "../harness/harnesses.js";
import { cutOf, importsOf, instructionFiles, instructionPlaceOf, linksTo } from "../harness/instructions.js";
import { memoryAt } from "../harness/memories.js";
import type { LayoutName } from "../layouts/index.js";
import type { Document } from "../markdown/document.js";
import { coreOf, tokensIn } from "../memory/core.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { describeDropped } from "../memory/size-advice.js";
import type { Context, InstructionLine, LoadedFile, OtherFile } from "../report/context.js";
import { headOf } from "../tree/capabilities.js";
import { EMPTY_TREE, partlyChanged } from "../tree/tree.js";
import { groupBy, unique } from "../util/collections.js";
import { depthOf, isIndex, isMarkdown, parentOf } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { codePoints } from "../util/text.js";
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

/** A rule with `paths` in its frontmatter waits until the agent touches one of those. */
const isConditional = (text: string): boolean => /^paths:/m.test(/^---\r?\n[\s\S]*?\n---/.exec(text)?.[0] ?? "");

/** What these harnesses load in a project. By default, those that are on this machine. */
export function instructionsIn(project: string, harnesses = presentHarnesses()): InstructionLine[] {
  const files = harnesses.flatMap((harness) =>
    instructionFiles(harness, project)
      .filter(({ path }) => !/[\\/]rules[\\/]/.test(path) || !isConditional(readText(path)))
      .flatMap((file) => [
        file,
        ...(harness.instructions?.imports ? importsOf(file.path) : []).map((path) => ({ path, room: undefined })),
      ])
      .map((file) => ({ ...file, harness })),
  );
  return Array.from(
    groupBy(files, ({ path }) => path),
    ([path, loads]) => {
      const capped = loads.find(({ room }) => room !== undefined);
      const cut = capped && cutOf(capped);
      const isGuarded = ({ harness }: (typeof loads)[number]) =>
        isMarkdown(realPath(path)) &&
        [path, ...linksTo(harness, path, project)].some((each) => instructionPlaceOf(harness, each, project));
      return {
        path: mask(path, undefined),
        characters: codePoints(readText(path)),
        harnesses: unique(loads.map((each) => mask(each.harness.title, undefined))),
        neverLoaded:
          cut && mask(`from line ${cut.line} on, since ${capped.harness.title} has room for ${cut.share}`, undefined),
        unprotected: !loads.some(isGuarded),
      };
    },
  );
}

function instructionsBeside(dir: string, { layout }: Memory): InstructionLine[] {
  const known = memoryAt(dir);
  const harness = harnessNamed(known?.harness);
  if (!harness) return layout.only ? instructionsIn(dir) : [];
  const project = known?.project?.dir;
  return project
    ? instructionsIn(startIn(project), unique([harness, ...presentHarnesses()]))
    : instructionsIn(realPath("."), [harness]);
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
