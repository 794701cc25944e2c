// Paths inside a memory: relative to its root, with `/`. The root itself is "".

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const stemOf = (path: string): string => nameOf(path).replace(/\.md$/, "");

export const withoutExtension = (path: string): string => path.replace(/\.\w{1,5}$/, "");

export function depthOf(path: string): number {
  let depth = 0;
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) depth++;
  return depth;
}

export const inside = (directory: string, name: string): string => (directory ? `${directory}/${name}` : name);

/** The directories above a path, nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let parent = parentOf(path); parent; parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

/** Equal for paths that macOS or Windows would store as one file. */
export const folded = (path: string): string => path.normalize("NFC").toLowerCase();

/** Agents write `user-tea`, `User Tea` and `user_tea.md` for one and the same note. */
export const looseName = (name: string): string =>
  folded(name)
    .replace(/\.md$/, "")
    .replace(/[\s_-]+/g, "-");

export const leavesRoot = (path: string): boolean => path === ".." || path.startsWith("../");

/** Whether a path lies in a folder of installed packages. */
export const isVendored = (path: string): boolean =>
  /(?:^|\/)(?:node_modules|bower_components|site-packages|\.?venv|__pycache__|\.git)\//.test(path);

export const INDEX = "MEMORY.md";

export const isMarkdown = (path: string): boolean => path.endsWith(".md");

export const isIndex = (path: string): boolean => path === INDEX || path.endsWith("/MEMORY.md");

/** The folder of the skill that a file belongs to. */
export const skillFolderOf = (path: string): string | undefined => /^(?:memory\/)?skills\/[^/]+(?=\/)/.exec(path)?.[0];

/** The first name that is free, of those that the suffixes "", "-2", "-3" and so on give. */
export function firstFree(nameWith: (suffix: string) => string, isFree: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = nameWith(number > 1 ? `-${number}` : "");
    if (isFree(name)) return name;
  }
}

/** The path, with the folders past a depth made part of the file's name. */
export function withinDepth(path: string, maxDepth: number): string {
  const segments = path.split("/");
  if (segments.length <= maxDepth + 1) return path;
  return inside(segments.slice(0, maxDepth).join("/"), segments.slice(maxDepth).join("-"));
}
