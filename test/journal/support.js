import { readFileSync } from "node:fs";
import { findJournal } from "../../src/journal/place.js";
import { record } from "../../src/journal/record.js";
import { openEvenIfGone } from "../../src/workspace/journaled.js";
import { withFolderIndex } from "../../src/workspace/open.js";
import { Folder, folder, repository } from "../support/folder.js";
import { seeded } from "../support/random.js";

const SYLLABLES = ["ka", "lo", "mi", "ne", "pu", "ra", "si", "to", "vu", "ze", "ba", "do"];

/** A line of ten words that no other seed gives. */
export function sentence(seed) {
  const { pick, times } = seeded(seed);
  return `${times(10, () => times(3, () => pick(SYLLABLES)).join("")).join(" ")}.`;
}

export const prose = (seed, lines = 3) =>
  Array.from({ length: lines }, (_, line) => `${sentence(seed * 1000 + line)}\n`).join("");

export const typed = (name, body) => `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n${body}`;

/** A Claude Code memory with an index and so many notes. */
export function notes(count = 12) {
  const names = Array.from({ length: count }, (_, index) => `n${index}`);
  return {
    "MEMORY.md": `# Memory\n\n${names.map((name, index) => `- [${name}](${name}.md): ${sentence(index + 7)}\n`).join("")}`,
    ...Object.fromEntries(names.map((name, index) => [`${name}.md`, typed(name, prose(index + 1))])),
  };
}

export const open = (place) => openEvenIfGone(place.dir, { fallback: "claude" }).memory;

/** Makes the changes of one turn, and records them. */
export function turn(place, files = {}, options = undefined) {
  const { workspace, memory } = openEvenIfGone(place.write(files).dir, { fallback: "claude" });
  return withFolderIndex(workspace, memory, () => record(memory, { harness: "claude", session: "one" }, options));
}

/** A memory whose journal has its first version. */
export function journaled(files = notes(), { git = false } = {}) {
  const place = git ? repository(files) : folder(files);
  turn(place);
  return place;
}

export const journalOf = (place) => new Folder(findJournal(place.dir));

export const bytesOf = (place, path) => readFileSync(place.path(path));

/** All that a journal holds: its objects, unpacked, and its other files. */
export function everythingIn(place) {
  const journal = journalOf(place);
  return journal.git("cat-file", "--batch-all-objects", "--batch") + JSON.stringify(journal.files());
}
