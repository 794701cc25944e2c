import { posix } from "node:path";
import { declaredName } from "../markdown/frontmatter.js";
import type { LinkSite } from "../markdown/link-sites.js";
import { listedName } from "../memory/listed-name.js";
import type { Memory } from "../memory/memory.js";
import { fileQuery, query, storedQuery } from "../memory/query.js";
import { groupBy } from "../util/collections.js";
import {
  depthOf,
  INDEX,
  inside,
  isIndex,
  isMarkdown,
  isVendored,
  leavesRoot,
  looseName,
  nameOf,
  parentOf,
  skillFolderOf,
} from "../util/paths.js";
import { isAround, isPageAround, prefixOf } from "./surroundings.js";

/** Where a link leads. */
export interface Destination {
  /** The path as the link gives it, decoded. */
  written: string;
  fragment: string;
  /** The files or directories of the memory that it names. Only a wiki link can name several. */
  targets: readonly string[];
  /** Whether it names something that should be there and is not. False for a link that is not ours to check. */
  missing: boolean;
}

/** Leaves a `%` that starts no escape as it is, as browsers do. */
export const percentDecoded = (text: string): string =>
  text.includes("%")
    ? text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    : text;

/** A path from the root, without `.` or a final slash. It starts with `..` when it leaves the root. */
export function joined(directory: string, path: string): string {
  let [base, rest] = [directory.endsWith("/") ? directory.slice(0, -1) : directory, path];
  while (base && rest.startsWith("../")) [base, rest] = [parentOf(base), rest.slice(3)];
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(rest)) return inside(base, rest);
  return posix.join(base, ".", rest).replace(/^\.\/?$|\/$/, "");
}

export const exists = (memory: Memory, path: string): boolean => memory.has(path) || memory.isFolder(path);

/** A link to a directory leads to its index. */
export const asFile = (memory: Memory, target: string): string => (memory.has(target) ? target : inside(target, INDEX));

const firstSegment = (path: string): string => path.split("/", 1)[0] ?? "";

/** Whether the enclosing repository has the path, or it leads where that repository cannot see. */
function isEnclosings(memory: Memory, prefix: string, from: string, written: string): boolean {
  const fromFile = joined(prefix + parentOf(from), written);
  const outside = [fromFile, joined(prefix, written), joined("", written)].filter(
    (path) => !path.startsWith(prefix) && !leavesRoot(path),
  );
  const isIgnored = (path: string): boolean =>
    path.includes("/") &&
    !memory.isFolder(firstSegment(path)) &&
    memory.isIgnoredByGit("../".repeat(depthOf(prefix)) + path);
  return leavesRoot(fromFile) || outside.some((path) => path === "" || isAround(memory, path) || isIgnored(path));
}

/** Nothing is known of what lies behind a symlink, in a submodule, or where git or we do not look. */
function isOutOfSight(memory: Memory, path: string): boolean {
  let slash = path.indexOf("/");
  while (slash >= 0 && memory.isFolder(path.slice(0, slash))) slash = path.indexOf("/", slash + 1);
  const isBehindLink = slash >= 0 && memory.has(path.slice(0, slash)) && !memory.isRegular(path.slice(0, slash));
  return isBehindLink || isVendored(`${path}/`) || memory.isIgnoredByGit(path);
}

/** Whether a path that the memory does not have is outside our sight, or is in the enclosing repository. */
function leadsElsewhere(memory: Memory, from: string, written: string): boolean {
  const { index, links } = memory.layout;
  const prefix = prefixOf(memory);
  const first = firstSegment(written.replace(/^\.?\//, ""));
  const fromFile = joined(parentOf(from), written);
  if (/^[~$]|^www\./.test(written)) return true;
  if (prefix ? isEnclosings(memory, prefix, from, written) : leavesRoot(fromFile)) return true;
  if (written.startsWith("/") && !memory.isFolder(first) && !isMarkdown(first)) return true;
  if (isOutOfSight(memory, fromFile) || isOutOfSight(memory, joined("", written))) return true;
  // An index lists notes. Anything else may be a file of the project, which lies far from them.
  if (!links?.citesProject || prefix || written.startsWith("/") || (index && isIndex(from) && isMarkdown(written)))
    return false;
  return written.includes("/") ? !memory.isFolder(first) : /^(CLAUDE|AGENTS|GEMINI|README)\.md$/.test(written);
}

function resolvePath(memory: Memory, from: string, written: string): string[] {
  if (written === "") return [from];
  const fromFile = joined(written.startsWith("/") ? "" : parentOf(from), written);
  if (exists(memory, fromFile)) return [fromFile];
  const others = [joined("", written), joined(skillFolderOf(from) ?? "", written)];
  const prefix = prefixOf(memory);
  if (prefix) {
    const outside = [joined(joined(prefix, parentOf(from)), written), joined("", written)];
    others.push(...outside.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)));
  }
  const found = others.find((path) => exists(memory, path));
  if (found !== undefined) return [found];
  // Nobody can see how an accent is encoded, and the disks of macOS take either form.
  const listed = /[^\0-\x7f]/.test(fromFile) ? listedName(memory, fromFile) : fromFile;
  return listed !== fromFile && listed.normalize() === fromFile.normalize() ? [listed] : [];
}

/** Many notes start their file's name with their kind, which a wiki link may leave out. */
const KINDS = ["user", "feedback", "project", "reference"];

const nameIn = fileQuery(
  "name",
  (memory: Memory, path): string[] =>
    isMarkdown(path) ? [looseName(declaredName(memory.document(path)?.frontmatter))].filter(Boolean) : [],
  { reads: (_, path) => isMarkdown(path) },
);

const byDeclaredName = query((memory: Memory) => {
  const names = nameIn.everywhere(memory);
  return groupBy(names.keys(), (path) => names.get(path)?.[0]);
});

/** Stored by name, so that a new note outdates only the links that mean it. */
const declaring = storedQuery(
  "declared",
  (memory: Memory, name): readonly string[] => byDeclaredName(memory).get(name) ?? [],
);

/** The loose names of the files that a bare wiki link can mean. */
export const spellingsOf = (name: string): string[] => [name, ...KINDS.map((kind) => `${kind}-${name}`)];

const wikiLeadsElsewhere = (memory: Memory, from: string, written: string): boolean =>
  isPageAround(memory, looseName(written)) ||
  leadsElsewhere(memory, from, /\.\w{1,4}$/.test(written) ? written : `${written}.md`);

function resolveWiki(memory: Memory, from: string, written: string): readonly string[] {
  const direct = [`${written}.md`, written].flatMap((path) => (written ? resolvePath(memory, from, path) : [from]));
  if (direct.length > 0) return direct.slice(0, 1);
  const name = looseName(nameOf(written));
  const named = memory.namedLike(name);
  if (written.includes("/")) {
    const ending = new Set([written, `${written}.md`]);
    const fits = (path: string): boolean =>
      memory.layout.links?.wikiFromRoot
        ? ending.has(path.replace(/^memory\//, ""))
        : [...ending].some((end) => path.endsWith(`/${end}`));
    if (named.some(fits)) return named.filter(fits);
  } else if (named.length > 0) return named;
  const declared = declaring(memory, looseName(written));
  return declared.length > 0 || written.includes("/") ? declared : spellingsOf(name).flatMap(memory.namedLike);
}

export function resolveLink(memory: Memory, from: string, { kind, url }: Pick<LinkSite, "kind" | "url">): Destination {
  const wiki = kind === "wiki";
  const hash = url.indexOf("#");
  const address = hash < 0 ? url : url.slice(0, hash);
  const written = wiki ? address.trim() : percentDecoded(address.split("?", 1)[0] ?? "");
  const fragment = hash < 0 ? "" : percentDecoded(url.slice(hash + 1));
  let targets = wiki ? resolveWiki(memory, from, written) : resolvePath(memory, from, written);
  // An agent opens the path as it is written, so `a%20b.md` may well be the file's real name.
  if (targets.length === 0 && !wiki) targets = resolvePath(memory, from, url);
  const missing = targets.length === 0 && !(wiki ? wikiLeadsElsewhere : leadsElsewhere)(memory, from, written);
  return { written, fragment, targets, missing };
}
