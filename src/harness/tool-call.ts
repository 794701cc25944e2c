// What a tool call would do to memories. It runs before every write of an agent, so it starts no process.
import { resolve } from "node:path";
import { writtenPath } from "../tree/written-path.js";
import { realPath } from "../util/real-path.js";
import { agentPlaces, type HookEvent } from "./event.js";
import { checkoutOf, wayDown, withHome } from "./folders.js";
import type { Place } from "./harness.js";
import type { HookedHarness } from "./harnesses.js";
import type { Commit } from "./tools/commits.js";
import type { FileWrite } from "./tools/edits.js";

export interface Touched extends Place {
  /** With absolute paths. */
  writes: FileWrite[];
  commits: Commit[];
}

function commitsTo(dir: string, commit: Commit): boolean {
  const checkout = checkoutOf(realPath(commit.dir));
  const isInside = wayDown(dir, realPath(commit.dir)) !== undefined;
  return checkout ? checkout === checkoutOf(dir) : isInside;
}

export function touchedBy(harness: HookedHarness, event: HookEvent, named: string | undefined): Touched[] {
  const { fileTools, shell } = harness.hooks;
  const { tool, input, cwd } = event;
  const absolute = (path: string): string => resolve(cwd, withHome(path));
  const writes = (Object.hasOwn(fileTools, tool) ? (fileTools[tool]?.(input) ?? []) : []).map((write) => ({
    ...write,
    path: absolute(write.path),
    source: write.source && absolute(write.source),
  }));
  const commits = tool === shell?.tool ? shell.commitsIn(input, cwd) : [];
  if (writes.length + commits.length === 0) return [];

  const others = named ? [] : writes.flatMap(({ path }) => harness.placeOf?.(path) ?? []);
  const places = new Map([...agentPlaces(harness, event, named), ...others].map((each) => [realPath(each.dir), each]));
  return Array.from(places, ([dir, place]) => ({
    ...place,
    dir: resolve(place.dir),
    writes: writes.filter(({ path }) => writtenPath(place.dir, path) !== undefined),
    commits: commits.filter((commit) => commitsTo(dir, commit)),
  })).filter((each) => each.writes.length + each.commits.length > 0);
}
