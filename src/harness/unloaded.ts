// Why an agent does not get a memory, or a part of it.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { firstBytes } from "../layouts/instructions.js";
import { unique } from "../util/collections.js";
import { isWithin, realPath, wayDown } from "../util/real-path.js";
import { digits, listed } from "../util/text.js";
import { dashed, projectsBehind } from "./claude/slug.js";
import { hasNotes, readText } from "./folders.js";
import type { Unloaded } from "./harness.js";
import { HARNESSES, harnessNamed, type KnownHarness } from "./harnesses.js";
import { instructionFiles } from "./instructions.js";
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

/** The folders with notes that look like this harness's, for the user or in a project, and that it never reads. */
function straysOf(harness: KnownHarness, project: string | undefined): string[] {
  const homes = [harness.home(), ...(project ? [join(project, `.${harness.name}`)] : [])];
  const guesses = homes.flatMap((home) => ["memory", "memories"].map((name) => join(home, name)));
  return unique([...guesses, ...(harness.leftBehind?.() ?? [])]).filter(
    (dir) => hasNotes(dir) && !memoryAt(dir) && !isPointedAt(dir, harness, project),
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

function cutsOf(harness: KnownHarness, project: string | undefined): Unloaded[] {
  return instructionFiles(harness, project).flatMap(({ path, room }) => {
    const { bytes = 0, text, dropped } = firstBytes(room === undefined ? "" : readText(path), room ?? 0);
    if (!dropped) return [];
    const problem = `${harness.title} cuts ${path} in line ${digits(text.split("\n").length)}: it loads ${digits(room ?? 0)} of its ${digits(bytes)} bytes`;
    return {
      problem,
      advice: "Shorten the project's instruction files, or raise project_doc_max_bytes.",
      partly: true,
    };
  });
}

/** For each harness that has been run on this machine. */
export const cutsIn = (project: string): Unloaded[] =>
  HARNESSES.filter(({ home }) => existsSync(home())).flatMap((harness) => cutsOf(harness, project));

export function whyUnloaded(dir: string): Unloaded[] {
  const known = memoryAt(dir);
  const harness = harnessNamed(known?.harness);
  if (!known || !harness) return asStray(dir);
  const project = known.project && !known.project.gone ? known.project.dir : undefined;
  return [
    ...(harness.unloaded?.(known.dir, project) ?? []),
    ...byItsName(known, harness),
    ...straysAround(harness, project),
    ...(project ? cutsIn(project) : []),
  ];
}
