import type { Entry, Mode } from "../tree/tree.js";

const MODES: Record<string, Mode> = { "100755": "executable", "120000": "symlink", "160000": "submodule" };

export const modeOf = (octal: string): Mode => MODES[octal] ?? "file";

export interface RawChange {
  path: string;
  /** Absent for a deletion. */
  entry: Entry | undefined;
  /** Set for a rename. */
  from?: string;
  unmerged: boolean;
  /** In a log, the commit that made the change. */
  commit: string;
}

/** Reads the fields of git's `--raw -z` format, alone or in a log with `--format=%H`. */
export function* rawChanges(fields: readonly string[]): Generator<RawChange> {
  let commit = "";
  for (let index = 0; index < fields.length; index++) {
    const header = (fields[index] as string).trim();
    if (!header.startsWith(":")) {
      commit = header || commit;
      continue;
    }
    // A merge has one colon, one mode and one id for each parent, and then the result's.
    const words = header.split(" ");
    const parents = header.lastIndexOf(":") + 1;
    const [mode = "", id, status = ""] = [words[parents], words.at(-2), words.at(-1)];
    const from = /^R\d/.test(status) ? fields[++index] : undefined;
    const entry = mode === "000000" ? undefined : { mode: modeOf(mode), id };
    yield { path: fields[++index] ?? "", entry, from, unmerged: status === "U", commit };
  }
}
