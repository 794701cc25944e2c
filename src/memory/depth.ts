import { inside } from "../util/paths.js";

/** The path, with the folders past a depth made part of the file's name. */
export function withinDepth(path: string, maxDepth: number): string {
  const segments = path.split("/");
  if (segments.length <= maxDepth + 1) return path;
  return inside(segments.slice(0, maxDepth).join("/"), segments.slice(maxDepth).join("-"));
}
