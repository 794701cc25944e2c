import { expect, test } from "vitest";
import { log, restore } from "../../src/index.js";
import { seeded } from "../support/random.js";
import { journaled, notes, sentence, turn } from "./support.js";

const TURNS = 25;

/** Each gives the files to write. `moves` only move text, so that a turn made of them loses none. */
function actions({ below, pick, times, chance }, fresh) {
  const lines = (count) => times(count, () => `${sentence(fresh())}${chance(0.2) ? "\r\n" : "\n"}`).join("");
  const newPath = () => `${pick(["", "", "sub/", "sub/déjà vu "])}m${fresh()}.md`;
  const bodyOf = (text) => text.replace(/^\ufeff?(---\n.*?\n---\n)?/s, "");
  return {
    edits: [
      (files, path) => ({ [path]: files[path] + lines(1) }),
      (files, path) => ({ [path]: files[path].replace(/[a-z]+ [a-z]+\./, "and so on.") }),
      (_, path) => ({ [path]: pick(["", "\ufeff"]) + lines(below(3)) }),
      () => ({ [newPath()]: lines(1 + below(4)) }),
      (_, path) => ({ [path]: null }),
      (files) => Object.fromEntries(Object.keys(files).flatMap((path) => (chance(0.4) ? [[path, null]] : []))),
    ],
    moves: [
      (files, path) => ({ [path]: null, [newPath()]: files[path] }),
      (files, path, other) =>
        path === other ? {} : { [path]: null, [other]: `${files[other]}\n${bodyOf(files[path])}` },
      (files, path) => ({ [path]: "", [newPath()]: bodyOf(files[path]) }),
      (files, path) => ({ [path]: `${bodyOf(files[path]).split("\n").reverse().join("\n")}\n` }),
    ],
    refill: () => ({ [newPath()]: lines(3) }),
  };
}

test.each([1, 2, 3, 4].map((seed) => [seed, seed % 2 === 0]))(
  "every version can be restored byte for byte, and moved text is not lost (seed %i, git: %s)",
  (seed, git) => {
    const random = seeded(seed);
    let counter = 1_000_000;
    const { edits, moves, refill } = actions(random, () => counter++);
    const memory = journaled(notes(), { git });
    const turns = random.times(TURNS, () => {
      const before = memory.files();
      const onlyMoves = random.chance(0.35) && Object.keys(before).length > 0;
      random.times(1 + random.below(3), () => {
        const files = memory.files();
        const paths = Object.keys(files);
        const action = paths.length < 4 && !onlyMoves ? refill : random.pick(onlyMoves ? moves : edits);
        memory.write(action(files, random.pick(paths), random.pick(paths)));
      });
      if (git && random.chance(0.4)) memory.force();
      const { id, previous } = turn(memory);
      return { before, onlyMoves, id: id === previous ? undefined : id };
    });

    const { entries } = log(memory.dir);
    const moving = turns.filter(({ id, onlyMoves }) => id && onlyMoves);
    const listed = entries.filter((entry) => moving.some(({ id }) => id.startsWith(entry.id)));
    expect(listed.length).toBeGreaterThan(0);
    // Some of the moves leave frontmatter behind, which has no words that count.
    expect(listed.flatMap(({ files }) => files).filter(({ wordsLost }) => wordsLost > 0)).toEqual([]);
    for (const { id } of listed.filter(({ restore }) => !restore))
      expect(restore(memory.dir, { from: id, lost: true, dryRun: true }).files).toEqual([]);

    // Without --exact, no line that is there now may go.
    for (const { id } of entries.filter(({ stillLost }) => stillLost).slice(0, 3)) {
      const before = memory.files();
      const { undo } = restore(memory.dir, { from: id, lost: true });
      for (const [path, text] of Object.entries(before)) {
        for (const line of text.match(/[^\ufeff\r\n]+/g) ?? []) expect(memory.read(path)).toContain(line);
      }
      restore(memory.dir, { from: /--from (\w+)/.exec(undo)[1] });
      expect(memory.files()).toEqual(before);
    }

    for (const { id, before } of turns.toReversed()) {
      if (id) restore(memory.dir, { from: id, exact: true });
      expect(memory.files()).toEqual(before);
    }
  },
);
