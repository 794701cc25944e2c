import {
  changeOf,
  compareText,
  defineRule,
  folded,
  isIndex,
  isOneOnDisk,
  note,
  parentOf,
  shown,
} from "../src/rule-api.js";

export default defineRule({
  id: "name-collision",
  level: "block",
  avoidable: true,
  summary: "No two paths are equal but for case or Unicode form.",
  why: "macOS and Windows keep such paths as one file, so one of the two is lost. An agent that writes to Memory.md also believes that it has updated its index.",
  instruction: () =>
    "File names are case-exact: never create a name that differs from another only in case, such as Memory.md.",
  examples: {
    bad: { "MEMORY.md": "# Memory\n", "Memory.md": note("Memory", "An index by mistake", "Tea is at four.") },
    good: { "MEMORY.md": "# Memory\n\nTea is at four.\n" },
  },

  *check(memory) {
    const all = [...memory.paths, ...memory.folders];
    // Folding them as one text is several times faster than one by one, and nearly always settles it.
    if (new Set(folded(all.join("\0")).split("\0")).size === all.length) return;
    const wasThere = (path: string): boolean =>
      !!(changeOf(memory)?.before.has(path) || changeOf(memory)?.before.isFolder(path));
    const isOlder = (path: string): number => Number(isIndex(path)) * 2 + Number(wasThere(path));
    for (const path of all) {
      // Inside two colliding directories, the directories are the one cause.
      const twins = memory.twinsOf(path).filter((twin) => parentOf(twin) === parentOf(path));
      const [original = path] =
        twins.length > 1 ? twins.sort((a, b) => isOlder(b) - isOlder(a) || compareText(a, b)) : [];
      if (original === path) continue;
      const difference = original.normalize() === path.normalize() ? "the Unicode form of its accents" : "case";
      yield {
        path,
        message: `${shown(path)} differs from ${shown(original)} only in ${difference}`,
        hint: isOneOnDisk(memory, path, original)
          ? `Delete nothing: on this disk the two are one, which git knows as ${shown(original)}. Rename it to that`
          : `Move what it holds into ${shown(original)}, then delete it`,
        beforeWrite: `${shown(path)} differs from ${shown(original)} only in ${difference}. Use the name ${shown(original)}`,
        involves: memory.has(path) ? twins : memory.paths.filter((each) => each.startsWith(`${path}/`)),
      };
    }
  },
});
