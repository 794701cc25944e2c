// What a tool call would do to memories. It runs before every write of an agent, so it starts no process.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { writtenPath } from "../tree/written-path.js";
import { unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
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

/** A path without the marks, escapes and variables that one harness or another takes out of it. */
function plainPath(given: string): string {
  const path = given
    .replace(/\0|<\/arg_value>>+$/g, "")
    .trim()
    .replace(/^@/, "");
  if (/^file:/i.test(path)) return orNothing(() => fileURLToPath(path)) ?? path;
  return withHome(path)
    .replace(/\$\{?(\w+)\}?/g, (whole, name) => process.env[name] ?? whole)
    .replace(/\\(?=[ ()&'])/g, "")
    .replace(/(%[\da-f]{2})+/gi, (escapes) => orNothing(() => decodeURIComponent(escapes)) ?? escapes);
}

/** The files that a harness may take a path for. A file that has that very name is one of them. */
function readingsOf(given: string, cwd: string): string[] {
  const literal = resolve(cwd, given);
  return unique([resolve(cwd, plainPath(given)), ...(existsSync(literal) ? [literal] : [])]);
}

export function touchedBy(harness: HookedHarness, event: HookEvent, named: string | undefined): Touched[] {
  const { fileTools, shell, aliasesIn } = harness.hooks;
  const { tool, input, cwd, writer } = event;
  const given = Object.hasOwn(fileTools, tool) ? (fileTools[tool]?.(input, writer) ?? []) : [];
  const commits = tool === shell?.tool ? shell.commitsIn(input, cwd) : [];
  if (given.length + commits.length === 0) return [];

  const paths = named ? [] : given.flatMap(({ path }) => readingsOf(path, cwd));
  const others = paths.flatMap((path) => harness.placeOf?.(path) ?? []);
  const places = new Map([...agentPlaces(harness, event, named), ...others].map((each) => [realPath(each.dir), each]));
  return Array.from(places, ([dir, place]) => {
    const filesFor = (path: string, { quoted }: FileWrite): string[] =>
      unique([...(aliasesIn?.(place.dir, { path: plainPath(path), cwd, quoted }) ?? []), ...readingsOf(path, cwd)]);
    const writes = given.flatMap((write) => {
      const source = write.source && (filesFor(write.source, write).find(existsSync) ?? resolve(cwd, write.source));
      const inside = filesFor(write.path, write).filter((path) => writtenPath(place.dir, path) !== undefined);
      return inside.map((path) => ({ ...write, path, source }));
    });
    return { ...place, dir: resolve(place.dir), writes, commits: commits.filter((commit) => commitsTo(dir, commit)) };
  }).filter((each) => each.writes.length + each.commits.length > 0);
}
