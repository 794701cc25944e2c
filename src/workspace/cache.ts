import { knownSecrets } from "../engine/known-secrets.js";
import type { Repository } from "../git/repository.js";
import { FactCache, type Store } from "../memory/fact-cache.js";
import { useCache } from "../memory/facts.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { digest } from "../util/digest.js";
import { looseName } from "../util/paths.js";
import { BUILD_ID } from "../version.js";
import { readChecked, statePath, writeChecked } from "./store.js";

export interface CachePlace {
  dir: string;
  repository?: Repository | undefined;
  /** Files on disk and git's objects are told apart in different ways, so each have a cache of their own. */
  of: "work-tree" | "index";
  /** For a tree that is only imagined, such as the one after a write that has not happened yet. */
  readOnly?: boolean;
}

/** All that a fact may rest on without asking. */
function formatOf({ config: { layout, certainty, settings, limits, baseline } }: Memory, dir: string): string {
  return digest(JSON.stringify([BUILD_ID, dir, layout.name, certainty, settings, limits, baseline]));
}

/** Turns away a fact whose value or questions show a secret, in any of the spellings that a link can give it. */
function secretFilter(memory: Memory): ((parts: unknown) => boolean) | undefined {
  const known = knownSecrets(memory);
  if (known.isEmpty) return undefined;
  const loose = known.respelled((value) => looseName(JSON.stringify(value).slice(1, -1)));
  return (parts) => loose.spansIn(looseName(JSON.stringify(parts))).length === 0;
}

/** A line for the header, and two for each table: its name, and its rows. */
function readStore(file: string, format: string): Store | undefined {
  const lines: Buffer[] = [];
  for (let rest = readChecked(file, format); rest?.length; ) {
    const end = rest.indexOf("\n") >>> 0;
    lines.push(rest.subarray(0, end));
    rest = rest.subarray(end + 1);
  }
  const [header, ...rest] = lines;
  const tables = rest.flatMap((name, index) => (index % 2 === 0 ? [[`${name}`, rest[index + 1]]] : []));
  return header && { header: JSON.parse(`${header}`), tables: Object.fromEntries(tables) };
}

/** Runs a job on a memory with what earlier runs found out. The cache is opened only if the job has use for it. */
export function withCache<T>(memory: Memory, { dir, repository, of, readOnly }: CachePlace, job: () => T): T {
  const file = statePath(of, dir, repository);
  let cache: FactCache | undefined;
  useCache(memory, () => {
    cache ??= new FactCache(memory, treeOf, readStore(file, formatOf(memory, dir)));
    return cache;
  });
  const result = job();
  if (cache?.isWorthSaving && !readOnly) {
    // The filter works out facts of its own, which should be stored too.
    const mayStore = secretFilter(memory);
    const { header, tables } = cache.toStore(mayStore);
    const lines = [JSON.stringify(header), ...Object.entries(tables).flat()];
    writeChecked(file, formatOf(memory, dir), lines.join("\n"));
  }
  return result;
}
