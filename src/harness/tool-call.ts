// What a tool call would do to memories. It runs before every write of an agent, so it starts no process.

import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { writtenPath } from "../tree/written-path.js";
import { oncePerKey, unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { url } from "../util/lazy.js";
import { isWithin, realPath } from "../util/real-path.js";
import { agentPlaces, startOf } from "./event.js";
import { checkoutOf, withHome } from "./folders.js";
import type { HookEvent, Place } from "./harness.js";
import type { KnownHarness } from "./harnesses.js";
import { instructionPlaceOf, isInstructionIn, linksTo } from "./instructions.js";
import { type Commit, commitsIn } from "./tools/commits.js";
import type { FileWrite } from "./tools/edits.js";
import { commandsIn } from "./tools/shell-words.js";
import { shellWrites } from "./tools/shell-writes.js";
import { textIn } from "./values.js";

export interface Touched extends Place {
  /** With absolute paths. */
  writes: FileWrite[];
  commits: Commit[];
}

function commitsTo(dir: string, commit: Commit): boolean {
  const checkout = checkoutOf(realPath(commit.dir));
  const isInside = isWithin(dir, realPath(commit.dir));
  return checkout ? checkout === checkoutOf(dir) : isInside;
}

const holds = ({ dir, instructions }: Place, file: string): boolean =>
  instructions ? isInstructionIn({ dir, instructions }, file) : writtenPath(dir, file) !== undefined;

/** A path without the marks, escapes and variables that one harness or another takes out of it. */
function plainPath(given: string): string {
  const path = given
    .replace(/\0|<\/arg_value>>+$/g, "")
    .trim()
    .replace(/^@/, "");
  if (/^file:/i.test(path)) return orNothing(() => url().fileURLToPath(path)) ?? path;
  return withHome(path)
    .replace(/\$\{?(\w+)\}?/g, (whole, name) => process.env[name] ?? whole)
    .replace(/\\(?=[ ()&'])/g, "")
    .replace(/(%[\da-f]{2})+/gi, (escapes) => orNothing(() => decodeURIComponent(escapes)) ?? escapes);
}

/** The files that a harness may take a path for. An absolute path, or an existing file's, may also mean itself. */
function readingsOf(given: string, cwd: string): string[] {
  const literal = resolve(cwd, given);
  return unique([resolve(cwd, plainPath(given)), ...(isAbsolute(given) || existsSync(literal) ? [literal] : [])]);
}

function effectsOf({ hooks }: KnownHarness, event: HookEvent, named: string | undefined): [FileWrite[], Commit[]] {
  const { tool, input, cwd, writer } = event;
  if (Object.hasOwn(hooks.fileTools, tool)) return [hooks.fileTools[tool]?.(input, writer) ?? [], []];
  if (!hooks.shellTools.includes(tool)) return [[], []];
  const script = textIn(input.command ?? input.cmd) ?? "";
  const start = resolve(cwd, withHome(textIn(input.dir_path ?? input.workdir ?? input.directory) ?? ""));
  // Letta gives its agent's shell this variable, and not its mods.
  const commands = commandsIn(script, start, named ? { MEMORY_DIR: named } : {});
  return [shellWrites(commands), hooks.skipsGitHooks ? commitsIn(commands, script) : []];
}

export function touchedBy(harness: KnownHarness, event: HookEvent, named: string | undefined): Touched[] {
  const [{ aliasesIn }, { cwd }] = [harness.hooks, event];
  const [given, commits] = effectsOf(harness, event, named);
  if (given.length + commits.length === 0) return [];

  const start = startOf(harness, event);
  const readings = oncePerKey((path) =>
    readingsOf(path, cwd).flatMap((file) => [file, ...(named ? [] : linksTo(harness, file, start))]),
  );
  const paths = named ? [] : given.flatMap(({ path }) => readings(path));
  const own = agentPlaces(harness, event, named);
  const isInOwn = (path: string): boolean => own.some((place) => holds(place, path));
  const others = paths.flatMap(
    (path) => harness.placeOf?.(path) ?? (isInOwn(path) ? [] : (instructionPlaceOf(harness, path, start) ?? [])),
  );
  const places = new Map([...own, ...others].map((each) => [realPath(each.dir), each]));
  return Array.from(places, ([dir, place]) => {
    const filesFor = (path: string, { quoted }: FileWrite): string[] =>
      unique([...(aliasesIn?.(place.dir, { path: plainPath(path), cwd, quoted }) ?? []), ...readings(path)]);
    const writes = given.flatMap((write) => {
      const source = write.source && (filesFor(write.source, write).find(existsSync) ?? resolve(cwd, write.source));
      return filesFor(write.path, write)
        .filter((path) => holds(place, path))
        .map((path) => ({ ...write, path, source }));
    });
    return {
      ...place,
      dir: resolve(place.dir),
      writes,
      commits: commits.filter((commit) => !place.instructions && commitsTo(dir, commit)),
    };
  }).filter((each) => each.writes.length + each.commits.length > 0);
}
