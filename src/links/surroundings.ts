// What lies around a memory that is a subfolder of a repository.

import { type Memory, treeOf } from "../memory/memory.js";
import { input } from "../memory/query.js";
import type { Enclosing } from "../tree/capabilities.js";
import { IN_REPOSITORY } from "../tree/capabilities.js";
import { oncePer } from "../util/collections.js";
import { isMarkdown, looseName, nameOf } from "../util/paths.js";

const enclosingOf = (memory: Memory): Enclosing | undefined => IN_REPOSITORY.of(treeOf(memory))?.enclosing;

/** The way from the top of that repository to the memory, as "a/b/". "" if there is none. */
export const prefixOf = input("prefix", (memory: Memory) => enclosingOf(memory)?.prefix ?? "");

/** Whether it has a file or folder, by its path from the top. */
export const isAround = input("around", (memory: Memory, path) => enclosingOf(memory)?.paths().has(path) ?? false);

const pageNames = oncePer(({ prefix, paths }: Enclosing) => {
  const pages = [...paths()].filter((path) => isMarkdown(path) && !path.startsWith(prefix));
  return new Set(pages.map((path) => looseName(nameOf(path.replace(/\/SKILL\.md$/, "")))));
});

/** Whether one of its own pages or skills has this loose name. */
export const isPageAround = input("page", (memory: Memory, name) => {
  const enclosing = enclosingOf(memory);
  return enclosing ? pageNames(enclosing).has(name) : false;
});
