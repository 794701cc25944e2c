import { printable } from "../util/text.js";
import { type Checked, fullMessage, withPrefixedPaths } from "./checked.js";

// The escapes are those of the Actions toolkit's workflow commands.
const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

export function githubAnnotations(runs: readonly Checked[]): string {
  const annotations = withPrefixedPaths(runs).map((finding) => {
    const { level, rule, path, line, column } = finding;
    const file = escapeProperty(
      path
        .split(/([\r\n])/)
        .map((part, index) => (index % 2 ? part : printable(part)))
        .join(""),
    );
    const properties = `file=${file},line=${line},col=${column},title=memfs-doctor ${rule}`;
    return `::${level === "warn" ? "warning" : "error"} ${properties}::${escapeData(fullMessage(finding))}\n`;
  });
  const failures = runs.flatMap(({ error }) => (error ? `::error title=memfs-doctor::${escapeData(error)}\n` : []));
  return [...annotations, ...failures].join("");
}
