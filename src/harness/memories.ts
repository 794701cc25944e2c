import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { journalPath } from "../journal/place.js";
import type { LayoutName } from "../layouts/index.js";
import type { Caps } from "../tree/capabilities.js";
import { unique } from "../util/collections.js";
import { DoctorError, orNothing } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
import type { Place } from "./harness.js";
import { HARNESSES, type HarnessName, type KnownHarness } from "./harnesses.js";

export interface ProjectFolder {
  dir: string;
  gone: boolean;
}

/** A memory in a place where a harness keeps one. */
export interface KnownMemory {
  dir: string;
  harness: HarnessName;
  title: string;
  layout: LayoutName;
  /** Its project's name, or its agent's. */
  name?: string | undefined;
  project?: ProjectFolder | undefined;
  caps?: Caps | undefined;
}

const known = ({ name, title, layout }: KnownHarness, place: Place): KnownMemory => ({
  dir: place.dir,
  harness: name,
  title,
  layout: place.layout ?? layout,
  caps: place.caps,
});

function described(harness: KnownHarness, place: Place): KnownMemory {
  const dir = place.project?.();
  const name = [dir && (basename(dir) || dir), place.name].filter(Boolean).join(", ");
  return {
    ...known(harness, place),
    name: name || undefined,
    project: dir ? { dir, gone: !existsSync(dir) } : undefined,
  };
}

/** Those that exist, each folder once. */
function existing(places: readonly Place[]): Place[] {
  const byFolder = new Map<string, Place>();
  for (const place of places.filter(({ dir }) => existsSync(dir))) {
    const folder = realPath(place.dir);
    if (!byFolder.has(folder)) byFolder.set(folder, place);
  }
  return [...byFolder.values()];
}

/** A project's own settings can put a memory where the harness's folder shows no trace of it. */
export function memoriesOf(harness: KnownHarness): KnownMemory[] {
  const places = harness.places();
  const projects = unique(places.flatMap(({ project }) => project?.() ?? []));
  const inProjects = projects.flatMap((project) => harness.placesIn?.(project) ?? []);
  return existing([...places, ...inProjects]).map((place) => described(harness, place));
}

export const memoriesOnThisMachine = (): KnownMemory[] => HARNESSES.flatMap(memoriesOf);

/** The memories of the project that this folder is in: its own, also if only a journal holds it, and then its sub-agents'. */
export function memoriesOfProject(cwd: string): KnownMemory[] {
  const rank = ({ dir, name }: Place): number => (name === undefined ? 0 : 2) + Number(!existsSync(dir));
  return HARNESSES.flatMap((harness) => (harness.placesIn?.(realPath(cwd)) ?? []).map((place) => ({ harness, place })))
    .filter(({ place: { dir } }) => existsSync(dir) || existsSync(journalPath(dir)))
    .sort((a, b) => rank(a.place) - rank(b.place))
    .map(({ harness, place }) => described(harness, place));
}

const isAt = (folder: string) => (place: { dir: string } | undefined) =>
  place !== undefined && realPath(place.dir) === folder;

function placeAt(dir: string): [KnownHarness, Place] | undefined {
  const isHere = isAt(realPath(dir));
  for (const harness of HARNESSES) {
    const place = [harness.placeOf?.(resolve(dir))].find(isHere) ?? harness.places().find(isHere);
    if (place) return [harness, place];
  }
  for (const harness of HARNESSES) {
    const place = orNothing(() => harness.placesIn?.(process.cwd()))?.find(isHere);
    if (place) return [harness, place];
  }
  return undefined;
}

/** The harness that keeps a memory in this folder. It is quick, since it looks into no project but the current one. */
export function ownerOf(dir: string): KnownMemory | undefined {
  const found = placeAt(dir);
  return found && known(...found);
}

/** The same with its project, and also for a memory that only another project's settings name. */
export function memoryAt(dir: string): KnownMemory | undefined {
  const found = placeAt(dir);
  if (found) return described(...found);
  return memoriesOnThisMachine().find(isAt(realPath(dir)));
}

export const projectOf = (dir: string): ProjectFolder | undefined => memoryAt(dir)?.project;

/** For a command that is about to make a memory's folder. */
export function requireHarmless(dir: string): void {
  const [harness, place] = placeAt(dir) ?? [];
  const displaces = existsSync(dir) ? undefined : place?.displaces;
  if (displaces && existsSync(displaces))
    throw new DoctorError(
      `${shown(dir)} was not made, since ${harness?.title} would then stop loading ${shown(displaces)}`,
    );
}
