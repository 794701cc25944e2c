import { posix } from "node:path";
import { CLAUDE_TYPES, skillFolderOf } from "../layouts/index.js";
import { fieldValue, unquoted } from "../markdown/frontmatter.js";
import type { LinkSite } from "../markdown/link-sites.js";
import type { Memory } from "../memory/memory.js";
import { type Enclosing, isRegular } from "../tree/tree.js";
import { groupBy, oncePer } from "../util/collections.js";
import { folded, inside, isIndex, isMarkdown, nameOf, parentOf } from "../util/paths.js";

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
const percentDecoded = (text: string): string =>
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

const leavesRoot = (path: string): boolean => path === ".." || path.startsWith("../");

export const exists = (memory: Memory, path: string): boolean => memory.has(path) || memory.directories.has(path);

const firstSegment = (path: string): string => path.split("/", 1)[0] ?? "";

/** Whether the enclosing repository has the path, or it leads where that repository cannot see. */
function isEnclosings(memory: Memory, enclosing: Enclosing, from: string, written: string): boolean {
  const fromFile = joined(enclosing.prefix + parentOf(from), written);
  const outside = [fromFile, joined(enclosing.prefix, written), joined("", written)].filter(
    (path) => !path.startsWith(enclosing.prefix) && !leavesRoot(path),
  );
  if (leavesRoot(fromFile) || outside.some((path) => path === "" || enclosing.paths().has(path))) return true;
  const tops = outside.filter((path) => path.includes("/")).map(firstSegment);
  return tops.some((top) => !memory.directories.has(top) && enclosing.ignores(top));
}

/** Nothing is known of what lies behind a symlink or in a submodule. */
function isBehindLink({ directories, tree }: Memory, path: string): boolean {
  let slash = path.indexOf("/");
  while (slash >= 0 && directories.has(path.slice(0, slash))) slash = path.indexOf("/", slash + 1);
  const entry = slash < 0 ? undefined : tree.files.get(path.slice(0, slash));
  return entry !== undefined && !isRegular(entry);
}

/** Whether a path that the memory does not have is outside our sight, or is in the enclosing repository. */
function leadsElsewhere(memory: Memory, from: string, written: string): boolean {
  const { tree, layout, directories } = memory;
  const enclosing = tree.place?.enclosing;
  const first = firstSegment(written.replace(/^\.?\//, ""));
  const fromFile = joined(parentOf(from), written);
  if (/^[~$]|^www\./.test(written)) return true;
  if (enclosing ? isEnclosings(memory, enclosing, from, written) : leavesRoot(fromFile)) return true;
  if (written.startsWith("/")) return !directories.has(first) && !isMarkdown(first);
  if (isBehindLink(memory, fromFile) || isBehindLink(memory, joined("", written))) return true;
  // Claude Code keeps its notes far from the project whose source files they cite.
  if (layout.name !== "claude" || enclosing || (isIndex(from) && isMarkdown(written))) return false;
  return written.includes("/") ? !directories.has(first) : /^(CLAUDE|AGENTS|README)\.md$/.test(written);
}

function resolvePath(memory: Memory, from: string, written: string): string[] {
  if (written === "") return [from];
  const fromFile = joined(written.startsWith("/") ? "" : parentOf(from), written);
  if (exists(memory, fromFile)) return [fromFile];
  const others = [joined("", written), joined(skillFolderOf(from) ?? "", written)];
  const prefix = memory.tree.place?.enclosing?.prefix;
  if (prefix) {
    const outside = [joined(joined(prefix, parentOf(from)), written), joined("", written)];
    others.push(...outside.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)));
  }
  return others.filter((path) => exists(memory, path)).slice(0, 1);
}

/** Agents write `user-tea`, `User Tea` and `user_tea.md` for one and the same note. */
const looseName = (name: string): string =>
  folded(name)
    .replace(/\.md$/, "")
    .replace(/[\s_-]+/g, "-");

const byLooseName = oncePer((memory: Memory) =>
  groupBy([...memory.paths, ...memory.directories], (path) => looseName(nameOf(path))),
);

const byDeclaredName = oncePer((memory: Memory) => {
  memory.tree.prefetch?.(memory.markdownPaths);
  return groupBy(memory.markdownPaths, (path) =>
    looseName(unquoted(fieldValue(memory.document(path)?.frontmatter, "name") ?? "")),
  );
});

/** A wiki link may name one of the enclosing project's own pages or skills. */
const namesAround = oncePer(({ prefix, paths }: Enclosing) => {
  const pages = [...paths()].filter((path) => isMarkdown(path) && !path.startsWith(prefix));
  return new Set(pages.map((path) => looseName(nameOf(path.replace(/\/SKILL\.md$/, "")))));
});

function wikiLeadsElsewhere(memory: Memory, from: string, written: string): boolean {
  const enclosing = memory.tree.place?.enclosing;
  if (enclosing && namesAround(enclosing).has(looseName(written))) return true;
  return leadsElsewhere(memory, from, /\.\w{1,4}$/.test(written) ? written : `${written}.md`);
}

function resolveWiki(memory: Memory, from: string, written: string): readonly string[] {
  const direct = [`${written}.md`, written].flatMap((path) => (written ? resolvePath(memory, from, path) : [from]));
  if (direct.length > 0) return direct.slice(0, 1);
  const name = looseName(nameOf(written));
  const named = byLooseName(memory).get(name) ?? [];
  if (written.includes("/")) {
    const ending = new Set([written, `${written}.md`]);
    const fits = (path: string): boolean =>
      memory.layout.letta
        ? ending.has(path.replace(/^memory\//, ""))
        : [...ending].some((end) => path.endsWith(`/${end}`));
    if (named.some(fits)) return named.filter(fits);
  } else if (named.length > 0) return named;
  const declared = byDeclaredName(memory).get(looseName(written));
  if (declared || written.includes("/")) return declared ?? [];
  return CLAUDE_TYPES.flatMap((type) => byLooseName(memory).get(`${type}-${name}`) ?? []);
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
