// Writes versions, in the language of git-fast-import(1).

import { parseBatch } from "../git/blobs.js";
import { git } from "../git/git.js";
import type { Content } from "../tree/tree.js";
import { encodeName } from "../util/names.js";
import { AFTER, BRANCH, repositoryAt } from "./store.js";

export interface NewVersion {
  /** By default, the version that the same call wrote before it, if any. */
  parent: string | undefined;
  by: string;
  time: number;
  /** The memory's own last commit. It orders versions and commits that fall in one second. */
  commit: string | undefined;
  /** A file's bytes, or the id of bytes that the journal has. `undefined` removes it. */
  files: ReadonlyMap<string, Buffer | string | undefined>;
}

type Part = string | Buffer;

const quoted = (path: string): string =>
  `"${encodeName(path)
    .toString("latin1")
    .replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;

const data = (bytes: Buffer): Part[] => [`data ${bytes.length}\n`, bytes, "\n"];

function fileCommand([path, content]: [string, Buffer | string | undefined]): Part[] {
  if (content === undefined) return [`D ${quoted(path)}\n`];
  if (typeof content === "string") return [`M 100644 ${content} ${quoted(path)}\n`];
  return [`M 100644 inline ${quoted(path)}\n`, ...data(content)];
}

function commitCommand({ parent, by, time, commit, files }: NewVersion): Part[] {
  // A folder may take the name of a file that goes.
  const removalsFirst = [...files].sort(([, a], [, b]) => Number(a !== undefined) - Number(b !== undefined));
  return [
    `commit ${BRANCH}\nmark :1\ncommitter ${by.replace(/[<>\0-\x1f]/g, " ")} <> ${Math.floor(time / 1000)} +0000\n`,
    ...data(Buffer.from(commit ? `${AFTER}${commit}\n` : "")),
    parent ? `from ${parent}\n` : "",
    ...removalsFirst.flatMap(fileCommand),
    "\n",
  ];
}

/** Git moves the branch last, and only if the input was not cut short. */
function fastImport(journal: string, commands: readonly Part[], ...options: string[]): Buffer {
  const parts = ["feature done\n", ...commands, "done\n"];
  const input = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part) : part)));
  return git(repositoryAt(journal), ["fast-import", "--quiet", ...options], { input });
}

/** Adds a version unless the branch has moved past its parent, and reads the `wanted` blobs in the same git call. */
export const append = (journal: string, version: NewVersion, wanted: readonly string[]): Content[] =>
  parseBatch(fastImport(journal, [...wanted.map((id) => `cat-blob ${id}\n`), ...commitCommand(version)]));

/** Puts versions in the place of all that follow the first one's parent, and gives their ids. */
export function replaceVersions(journal: string, versions: readonly NewVersion[]): string[] {
  const commands = versions.flatMap((version) => [...commitCommand(version), "get-mark :1\n"]);
  return fastImport(journal, commands, "--force").toString().trim().split("\n");
}
