// Why an agent does not get a memory, or a part of it.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unique } from "../util/collections.js";
import { INDEX } from "../util/paths.js";
import { isWithin, realPath, wayDown } from "../util/real-path.js";
import { listed } from "../util/text.js";
import { dashed, projectsBehind } from "./claude/slug.js";
import { hasNotes, namesIn, readText, startIn } from "./folders.js";
import type { Unloaded } from "./harness.js";
import { HARNESSES, harnessNamed, type KnownHarness } from "./harnesses.js";
import { cutOf, instructionFiles } from "./instructions.js";
import { type KnownMemory, memoryAt } from "./memories.js";
import { setupOf } from "./status.js";

/** An agent can be pointed at any folder: by an instruction file, by a hook of the person's own, or in a way that `install DIR` implies. */
function isPointedAt(dir: string, harness: KnownHarness, project: string | undefined): boolean {
  const name = `${basename(dirname(dir))}/${basename(dir)}`;
  const settings = ["settings.json", "settings.local.json"].map((file) => join(dirname(dir), file));
  const files = [...instructionFiles(harness, project).map(({ path }) => path), ...settings];
  const mentions = (file: string): boolean =>
    [name, `${wayDown(dirname(file), dir) ?? name}/`].some((words) => readText(file).includes(words));
  return files.some(mentions) || setupOf(harness).status({ dir: realPath(dir), own: false }) !== undefined;
}

const homesOf = ({ name, home }: KnownHarness, project: string | undefined): string[] => [
  home(),
  ...(project ? [join(project, `.${name}`)] : []),
];

/** The folders with notes that look like this harness's, for the user or in a project, and that it never reads. */
function straysOf(harness: KnownHarness, project: string | undefined): string[] {
  const guesses = homesOf(harness, project).flatMap((home) => ["memory", "memories"].map((name) => join(home, name)));
  return unique([...guesses, ...(harness.leftBehind?.() ?? [])]).filter(
    (dir) =>
      [dir, ...namesIn(dir).map((name) => join(dir, name))].some(hasNotes) &&
      !memoryAt(dir) &&
      !isPointedAt(dir, harness, project),
  );
}

function asStray(dir: string): Unloaded[] {
  const around = dirname(dirname(dir));
  return HARNESSES.filter((each) => straysOf(each, around).map(realPath).includes(dir)).map((harness) => {
    const { title, places, placesIn, home } = harness;
    const isUsers = isWithin(realPath(home()), dir);
    const target = placesIn ? (isUsers ? "." : around) : places()[0]?.dir;
    return {
      problem: `${title} never looks in this folder, and no instruction file mentions it`,
      advice: `To have it loaded, move it to where ${title} keeps its memory${target === "." ? ", by running this in the project" : ""}:`,
      args: target ? ["move", dir, "--to", target] : undefined,
    };
  });
}

/** For a harness that names a memory's folder after the project's path. */
function byItsName({ dir, project, title }: KnownMemory, { placesIn }: KnownHarness): Unloaded[] {
  const folder = dirname(dir);
  if (!project || project.gone || basename(folder).toLowerCase() !== dashed(project.dir).toLowerCase()) return [];
  const placeOf = (each: string): string | undefined => placesIn?.(each)[0]?.dir;
  const sharing = projectsBehind(folder).filter((each) => placeOf(each) === dir);
  if (sharing.length > 1) {
    const problem = `${listed(sharing)} share this memory, since ${title} makes one name of their paths`;
    return [{ problem, advice: "Each agent is given the other's notes. Rename one of those folders." }];
  }
  const current = placeOf(project.dir);
  if (sharing.length > 0 || !current || realPath(current) === realPath(dir)) return [];
  const problem = `${title} does not load it, since it keeps the memory of ${project.dir} in ${current}`;
  return [{ problem, advice: "This takes the notes there:", args: ["move", dir, "--to", current] }];
}

/** What goes unloaded beside a project's memory. */
export function straysAround(harness: KnownHarness, project: string | undefined): Unloaded[] {
  return straysOf(harness, project).map((dir) => ({
    problem: `${harness.title} never reads the notes in ${dir}`,
    advice: "This says how to have them loaded:",
    args: ["status", dir],
    partly: true,
  }));
}

/** Agents guess where their index is, and write one in the harness's folder or just above the memory. */
function strayIndexes({ dir }: KnownMemory, harness: KnownHarness, project: string | undefined): Unloaded[] {
  if (!project) return [];
  const isPerProject = isWithin(harness.home(), dir) && basename(dir) === "memory";
  const isMentioned = instructionFiles(harness, project).some(({ path }) => readText(path).includes(INDEX));
  return unique([...homesOf(harness, project), ...(isPerProject ? [dirname(dir)] : [])])
    .map((folder) => join(folder, INDEX))
    .filter(
      (file) =>
        existsSync(file) && !isMentioned && !memoryAt(dirname(file)) && realPath(file) !== realPath(join(dir, INDEX)),
    )
    .map((file) => ({
      problem: `${harness.title} never reads ${file}`,
      advice: `It loads ${join(dir, INDEX)}, so move the text there.`,
      partly: true,
    }));
}

/** For each harness that has been run on this machine. */
export const cutsIn = (project: string): Unloaded[] =>
  HARNESSES.filter(({ home }) => existsSync(home())).flatMap((harness) =>
    instructionFiles(harness, project).flatMap((file) => {
      const cut = cutOf(file);
      const advice = "Shorten the project's instruction files, or raise project_doc_max_bytes.";
      return cut
        ? {
            problem: `${harness.title} cuts ${file.path} in line ${cut.line}: it loads ${cut.share}`,
            advice,
            partly: true,
          }
        : [];
    }),
  );

export function whyUnloaded(dir: string): Unloaded[] {
  const known = memoryAt(dir);
  const harness = harnessNamed(known?.harness);
  if (!known || !harness) return asStray(dir);
  const project = known.project && !known.project.gone ? known.project.dir : undefined;
  return [
    ...(harness.unloaded?.(known.dir, project) ?? []),
    ...byItsName(known, harness),
    ...straysAround(harness, project),
    ...strayIndexes(known, harness, project),
    ...(project ? cutsIn(startIn(project)) : []),
  ];
}
