/** Matches with one return point instead of a regular expression, so no number of stars makes it slow. */
function wildcardMatch<T>(
  pattern: ArrayLike<T>,
  subject: ArrayLike<T>,
  star: T,
  same: (wanted: T, found: T) => boolean,
): boolean {
  let [inPattern, inSubject, afterStar, starReach] = [0, 0, -1, 0];
  while (inSubject < subject.length) {
    if (pattern[inPattern] === star) [afterStar, starReach] = [++inPattern, inSubject];
    else if (inPattern < pattern.length && same(pattern[inPattern] as T, subject[inSubject] as T)) {
      inPattern++;
      inSubject++;
    } else if (afterStar >= 0) [inPattern, inSubject] = [afterStar, ++starReach];
    else return false;
  }
  while (pattern[inPattern] === star) inPattern++;
  return inPattern === pattern.length;
}

const segmentMatches = (pattern: string, name: string): boolean =>
  wildcardMatch(pattern, name, "*", (wanted, found) => wanted === "?" || wanted === found);

/** Letta's globs: `*`, `?` and a whole-segment `**`. Everything else is literal. */
export function globMatcher(glob: string): (path: string) => boolean {
  const segments = glob.split("/");
  // `a/**` is what lies under `a`, not `a` itself.
  if (segments.at(-1) === "**") segments.push("*");
  return (path) => wildcardMatch(segments, path.split("/"), "**", segmentMatches);
}

export function anyGlobMatcher(globs: readonly string[]): (path: string) => boolean {
  const matchers = globs.map(globMatcher);
  return (path) => matchers.some((matches) => matches(path));
}

export function isGlob(value: unknown): value is string {
  if (typeof value !== "string" || !value || value.startsWith("/") || value.includes("\\")) return false;
  return value.split("/").every((segment) => segment === "**" || (segment !== ".." && !segment.includes("**")));
}
