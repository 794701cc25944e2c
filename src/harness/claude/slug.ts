// Claude Code and Qwen Code name a project's folder after its path, in a way that loses every separator.
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { once, unique } from "../../util/collections.js";
import { codeOf, orNothing } from "../../util/errors.js";
import { folded } from "../../util/paths.js";
import { namesIn, upFrom } from "../folders.js";
import type { Place } from "../harness.js";

const MAX_SLUG = 200;
const TRANSCRIPT_HEAD = 65_536;

export const dashed = (path: string): string => path.replace(/[^A-Za-z0-9]/g, "-");

export function projectSlug(project: string): string {
  const slug = dashed(project);
  if (slug.length <= MAX_SLUG) return slug;
  const hash = project.split("").reduce((total, unit) => (total * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${slug.slice(0, MAX_SLUG)}-${Math.abs(hash).toString(36)}`;
}

function workingFolderIn(transcript: string): string {
  const [head, descriptor] = [Buffer.alloc(TRANSCRIPT_HEAD), openSync(transcript, "r")];
  try {
    const text = head.toString("utf8", 0, readSync(descriptor, head));
    return JSON.parse(/"cwd":\s*("(?:[^"\\]|\\.)*")/.exec(text)?.[1] ?? '""');
  } finally {
    closeSync(descriptor);
  }
}

function* fromTranscripts(folder: string): Generator<string> {
  // Qwen Code keeps them in `chats`.
  const names = [...namesIn(folder), ...namesIn(join(folder, "chats")).map((name) => join("chats", name))];
  for (const name of names.filter((each) => each.endsWith(".jsonl"))) {
    const cwd = orNothing(() => workingFolderIn(join(folder, name)));
    if (cwd) yield upFrom(cwd).find((dir) => projectSlug(dir) === basename(folder)) ?? cwd;
  }
}

/** The paths that the rest of a slug can stand for below a folder. One that leads nowhere keeps its dashes. */
function pathsFor(rest: string, dir: string): { path: string; exists: boolean }[] {
  const names = readdirSync(dir).filter((name) => `${rest}-`.startsWith(`${dashed(name)}-`));
  const found = names.flatMap((name) => {
    if (name.length === rest.length) return { path: join(dir, name), exists: true };
    try {
      return pathsFor(rest.slice(name.length + 1), join(dir, name));
    } catch (error) {
      if (codeOf(error) === "ENOTDIR" || codeOf(error) === "ENOENT") return [];
      throw error;
    }
  });
  return [...found, { path: join(dir, rest), exists: false }];
}

/** Those that exist come first. */
function fromDisk(slug: string): string[] {
  const [, drive, rest] = /^(?:([A-Za-z])-)?-(.+)/.exec(slug) ?? [];
  const paths = rest && slug.length <= MAX_SLUG ? orNothing(() => pathsFor(rest, drive ? `${drive}:\\` : "/")) : [];
  return (paths ?? []).sort((a, b) => Number(b.exists) - Number(a.exists)).map(({ path }) => path);
}

/** The memory in a folder under `projects`. Transcripts expire, so they cannot always tell whose it is. */
export const projectPlace = (projects: string, slug: string): Place => ({
  dir: join(projects, slug, "memory"),
  project: once(() => fromTranscripts(join(projects, slug)).next().value ?? fromDisk(slug)[0]),
});

export const projectPlaces = (projects: string): Place[] =>
  namesIn(projects).map((slug) => projectPlace(projects, slug));

/** In any case, as on Windows and macOS. Where case counts, the caller finds that the path is not in that place. */
export function projectPlaceHolding(projects: string, path: string): Place | undefined {
  const dir = upFrom(path).find((each) => folded(dirname(dirname(each))) === folded(projects));
  return dir && folded(basename(dir)) === "memory" ? projectPlace(projects, basename(dirname(dir))) : undefined;
}

/** Every folder on this machine that has the same name there. */
export const projectsBehind = (folder: string): string[] =>
  unique(fromDisk(basename(folder))).filter((path) => existsSync(path) && statSync(path).isDirectory());
