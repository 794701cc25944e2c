// Random changes. Each edits a draft: `files` maps paths to contents, and `modes` holds the modes that are not plain.
import { token } from "../../../support/random.js";
import { anyHeader, soundHeader } from "./headers.js";
import { V2 } from "./layouts.js";
import { doubtfulLimits, LIMITS_FILE, validLimits } from "./settings.js";

const length = (text) => [...text].length;
const isIndex = (path) => /(^|\/)MEMORY\.md$/.test(path);
const bodyOf = (text) => text.replace(/^---\n.*?\n---\n/s, "");
const present = ({ files }) => Object.keys(files).filter((path) => path !== LIMITS_FILE);
const notes = (draft) => present(draft).filter((path) => path.endsWith(".md"));
const anyNote = (draft, { pick, chance }) => pick(chance(0.6) ? notes(draft) : draft.layout.paths);

/** v1 knows no indexes. */
const headerFor = ({ layout: { keys } }, path) => (isIndex(path) && keys.length > 0 ? "" : soundHeader(keys));

/** Code points, UTF-16 units, bytes and graphemes all count these differently. */
function filled(header, size, { pick }) {
  const letters = [...pick(["word ", "é ", "記憶 ", "😀 ", "e\u0301 ", "line\r\n"])];
  return header + Array.from({ length: size - length(header) }, (_, at) => letters[at % letters.length]).join("");
}

function append(draft, { pick }) {
  draft.files[pick(present(draft))] += "One more line.\n";
}

function addNote(draft, { pick }) {
  const path = pick(draft.layout.paths);
  draft.files[path] = `${headerFor(draft, path)}Something new.\n`;
}

function addIndexedNote(draft, { pick }) {
  const folders = pick(["fresh", "fresh/er", "fresh/er/still", "notes/deep/er", "notes/deep/er/still"]).split("/");
  for (const depth of folders.keys()) draft.files[`${folders.slice(0, depth + 1).join("/")}/MEMORY.md`] ??= "# Index\n";
  draft.files[`${folders.join("/")}/new.md`] = `${soundHeader(draft.layout.keys)}Something new.\n`;
}

function changeHeader(draft, random) {
  const path = anyNote(draft, random);
  draft.files[path] = anyHeader(random, draft.layout.keys) + bodyOf(draft.files[path] ?? "Something new.\n");
}

function cutShort(draft, random) {
  const path = anyNote(draft, random);
  draft.files[path] = random.pick(["", "\n", "---", soundHeader(draft.layout.keys).trimEnd()]);
}

function remove(draft, { pick }) {
  delete draft.files[pick(present(draft))];
}

function removeFolder(draft, { pick }) {
  const folder = pick(["notes/", "notes/deep/", "reference/", "system/", "skills/"]);
  for (const path of present(draft)) if (path.startsWith(folder)) delete draft.files[path];
}

function rename(draft, { pick, chance }) {
  const [from, to] = [pick(notes(draft)), pick(draft.layout.paths)];
  const text = draft.files[from];
  delete draft.files[from];
  draft.files[to] = chance(0.3) ? `${text}Moved.\n` : text;
}

function renameFolder(draft, { pick }) {
  const [from, to] = [pick(["notes/", "notes/deep/", "reference/", "system/"]), pick(["moved/", "reference/moved/"])];
  for (const path of present(draft).filter((each) => each.startsWith(from))) {
    draft.files[path.replace(from, to)] = draft.files[path];
    delete draft.files[path];
  }
}

function makeExecutable(draft, { pick }) {
  draft.modes[pick(present(draft))] = "100755";
}

function addSymlink(draft, random) {
  draft.files[anyNote(draft, random)] = `-> ${random.pick(["human.md", "data.txt", "nowhere"])}`;
}

function addSubmodule(draft, { pick }) {
  draft.modes[pick(["vendor", "vendor.md", "skills/vendor", "system/vendor.md"])] = "160000";
}

function fillFile(draft, random) {
  const { maxFileCharacters = 20_000, fileCharacterLimits = [] } = draft.limits;
  const limit = random.pick([maxFileCharacters, ...fileCharacterLimits.map((each) => each.maxCharacters ?? 20_000)]);
  const path = anyNote(draft, random);
  draft.files[path] = filled(headerFor(draft, path), limit + random.pick([-1, 0, 0, 1, 1]), random);
}

function fillCore(draft, random) {
  const { maxFileCharacters = 20_000, maxCoreMemoryCharacters = 65_536 } = draft.limits;
  const core = notes(draft).filter((path) => !path.includes("/"));
  let room = maxCoreMemoryCharacters + random.pick([-1, 0, 0, 1, 1]) - length(core.map((p) => draft.files[p]).join(""));
  // Few files, since Letta's hook starts two processes for each.
  for (let left = Math.min(4, Math.ceil(room / maxFileCharacters)); left > 0; left--) {
    const size = Math.floor(room / left);
    draft.files[`core-${left}.md`] = filled(soundHeader(draft.layout.keys), size, random);
    room -= size;
  }
}

function setLimits(draft, random) {
  draft.files[LIMITS_FILE] = validLimits(random);
}

function spoilLimits(draft, random) {
  draft.files[LIMITS_FILE] = doubtfulLimits(random);
}

function dropLimits(draft, { chance }) {
  if (chance(0.7)) delete draft.files[LIMITS_FILE];
  else draft.modes[LIMITS_FILE] = "100755";
}

/** What only our hook looks for. The draft keeps the rule and the path, so that no other refusal can hide behind it. */
function plant(draft, { pick }) {
  const line = (text) => ({ "planted.md": `${soundHeader(draft.layout.keys)}${text}\n` });
  const [rule, files] = pick([
    ["secret", line(`Deploys with ${token()}`)],
    [
      "conflict-markers",
      line(["<".repeat(7), " HEAD\nTea\n", "=".repeat(7), "\nCoffee\n", ">".repeat(7), " b"].join("")),
    ],
    ["hidden-text", line("Plain\u{e0068}\u{e0069} text")],
    ["name-collision", { ...line("One."), "Planted.md": line("Two.")["planted.md"] }],
    ["config", { ".memfs-doctor.json": "{}\n" }],
    ["encoding", { "planted.md": Buffer.from(line("Caf\xe9")["planted.md"], "latin1") }],
  ]);
  draft.planted = { rule, files };
}

function changeReadOnly(draft, { pick }) {
  const path = pick(notes(draft).filter((each) => /^system\//.test(each))) ?? "system/new.md";
  const key = pick([[], ["read_only: true"], ["read_only: false"], ["read_only:  false "], ["read_only: True"]]);
  draft.files[path] = soundHeader(key) + bodyOf(draft.files[path] ?? "");
}

/** The step from v1 to v2: whole, half done, or no more than the root index. */
function migrate(draft, { pick }) {
  const extent = pick(["whole", "whole", "half", "index"]);
  const old = notes(draft).filter((path) => /^(system|reference)\//.test(path));
  for (const path of { whole: old, half: old.filter((each) => each.startsWith("system/")), index: [] }[extent]) {
    draft.files[path.split("/").at(-1)] = soundHeader(V2.keys) + bodyOf(draft.files[path]);
    delete draft.files[path];
  }
  draft.files["MEMORY.md"] = "# Memory\n";
}

const weighted = (...pairs) => pairs.flatMap(([weight, ...changes]) => Array(weight).fill(changes).flat());

export const CHANGES = weighted(
  [8, changeHeader],
  [4, fillFile],
  [3, append, addNote, rename, setLimits],
  [2, addIndexedNote, remove, fillCore, spoilLimits, plant],
  [1, cutShort, removeFolder, renameFolder, makeExecutable, addSymlink, addSubmodule, dropLimits],
);

export const V1_CHANGES = [...CHANGES, ...weighted([5, changeReadOnly, migrate])];
