import type { FileChange } from "../tree/history.js";
import type { Entry, Mode } from "../tree/tree.js";

const MODES: Record<string, Mode> = { "100755": "executable", "120000": "symlink", "160000": "submodule" };

export const modeOf = (octal: string): Mode => MODES[octal] ?? "file";

interface RawChange extends FileChange {
  unmerged: boolean;
  /** In a log, the line that stands for the commit that made the change. */
  commit: string;
}

const entryOf = (octal = "", id?: string): Entry | undefined =>
  octal === "000000" ? undefined : { mode: modeOf(octal), id };

/** Reads the fields of git's `--raw -z --no-renames` format, alone or in a log with a one-line format. */
export function* rawChanges(fields: readonly string[]): Generator<RawChange> {
  let commit = "";
  for (let index = 0; index < fields.length; index++) {
    const header = (fields[index] as string).trim();
    if (!header.startsWith(":")) {
      commit = header || commit;
      continue;
    }
    // A merge has one colon, one mode and one id for each parent, and then the result's.
    const parents = header.lastIndexOf(":") + 1;
    const words = header.slice(parents).split(" ");
    yield {
      path: fields[++index] ?? "",
      before: entryOf(words[0], words[parents + 1]),
      after: entryOf(words[parents], words.at(-2)),
      unmerged: words.at(-1) === "U",
      commit,
    };
  }
}
