import { expect, test } from "vitest";
import { merged } from "../../src/edit/restore/merge.ts";
import { factsOf, isFence, partsOf } from "../../src/facts/parts.ts";
import { restore } from "../../src/index.js";
import { Document } from "../../src/markdown/document.ts";
import { contentOf } from "../../src/tree/tree.ts";
import { journaled, notes, sentence, turn } from "../journal/support.js";
import { seeded } from "../support/random.js";

const documentOf = (text) => new Document("a.md", contentOf(Buffer.from(text)));

/** A note as data: fields, and sections of facts. Each fact has words of its own, and is compared as written. */
function model({ pick, below, chance, times }) {
  let counter = 0;
  const words = () => sentence(++counter * 7919);
  const KINDS = {
    item: () => `- ${words()}`,
    wrapped: () => `- ${words()}\n  ${words()}`,
    paragraph: words,
    row: () => `| ${words()} | ${++counter} |`,
    code: () => `\`\`\`sh\n${words()}\n\n# ${words()}\n\`\`\``,
  };
  const fact = () => pick(Object.values(KINDS))();
  const section = () => ({ title: `## Part ${++counter}`, facts: times(1 + below(4), fact) });
  const field = () =>
    pick([`k${++counter}: ${words()}`, `k${++counter}: >\n  ${words()}\n  ${words()}`, `  k${++counter}: ${words()}`]);
  const changed = (note, loss) => ({
    fields: [...note.fields.filter(() => !chance(loss)), ...times(below(2), field)],
    sections: [
      ...note.sections
        .filter(() => !chance(loss / 2))
        .map(({ title, facts }) => ({
          title,
          facts: facts.flatMap((each) => [...(chance(loss) ? [] : [each]), ...(chance(0.15) ? [fact()] : [])]),
        })),
      ...times(below(2), section),
    ],
  });
  return { fresh: () => ({ fields: times(below(4), field), sections: times(1 + below(4), section) }), changed };
}

function render({ fields, sections }) {
  const [top, nested] = [false, true].map((is) => fields.filter((field) => field.startsWith(" ") === is));
  const head = ["---", "name: a", ...top, ...(nested.length > 0 ? ["metadata:", ...nested] : []), "---"];
  const body = sections.flatMap(({ title, facts }) => [
    `\n${title}`,
    ...facts.map((fact, index) => {
      const goesOn = /^[-|]/.test(fact) && facts[index - 1]?.[0] === fact[0];
      return goesOn ? fact : `\n${fact.startsWith("|") ? "| what | number |\n| --- | --- |\n" : ""}${fact}`;
    }),
  ]);
  return `${[...head, ...body].join("\n")}\n`;
}

const placed = ({ fields, sections }) => [
  ...fields.map((field) => `${field.startsWith(" ") ? "metadata" : ""} ${field}`),
  ...sections.flatMap(({ title, facts }) => facts.map((fact) => `${title} ${fact}`)),
];

/** The same, read from a text. */
function placedIn(text) {
  const parts = partsOf(documentOf(text));
  return factsOf(documentOf(text))
    .filter(({ field }) => field !== "name")
    .map(({ field, text: own, start }) => {
      const title = parts.findLast((part) => part.kind === "heading" && part.start < start)?.text;
      return `${field ? field.split(".").slice(0, -1) : title} ${own}`;
    });
}

function story(seed) {
  const random = seeded(seed);
  const { fresh, changed } = model(random);
  const old = fresh();
  const made = changed(old, random.pick([0.2, 0.5, 1]));
  return { old, made, current: changed(changed(made, 0.1), 0.1), eol: random.pick(["\n", "\r\n"]) };
}

function expectUndone(text, { old, made, current }, takesBack) {
  const [was, became, is] = [old, made, current].map(placed);
  const removed = was.filter((fact) => !became.includes(fact));
  const kept = is.filter((fact) => !takesBack || was.includes(fact) || !became.includes(fact));
  expect(placedIn(text).sort()).toEqual([...removed, ...kept].sort());
  const parts = partsOf(documentOf(text));
  const titles = parts.filter(({ kind }) => kind === "heading").map((part) => part.text);
  expect([new Set(titles).size, parts.filter(isFence)]).toEqual([titles.length, []]);
  const strayRows = parts.filter((part, index) => {
    const previous = parts[index - 1];
    return part.kind === "row" && !(/row|header/.test(previous.kind) && previous.end === part.start);
  });
  expect(strayRows).toEqual([]);
}

test.each([false, true])(
  "an undo gives back each removed fact in its section, and harms no later one (taking back additions: %s)",
  (takesBack) => {
    for (let seed = 0; seed < 400; seed++) {
      const { eol, ...versions } = story(seed);
      const [old, made, current] = Object.values(versions).map((note) =>
        documentOf(render(note).replaceAll("\n", eol)),
      );
      const bytes = merged(old, made, current, { isWanted: () => true, takesBack, edits: "undo" });
      try {
        expectUndone(bytes.toString(), versions, takesBack);
      } catch (error) {
        throw new Error(`seed ${seed}:\n${[old.text, made.text, current.text, bytes].join("\n=====\n")}`, {
          cause: error,
        });
      }
    }
  },
);

test.each([1, 2, 3])("so does restore, and a second run changes nothing (seed %i)", (seed) => {
  const { eol, ...versions } = story(seed + 1000);
  const memory = journaled({ ...notes(2), "a.md": render(versions.old) });
  const { id } = turn(memory, { "a.md": render(versions.made) });
  turn(memory, { "a.md": render(versions.current) });
  restore(memory.dir, { from: id, lost: true });
  expectUndone(memory.read("a.md"), versions, false);
  expect(restore(memory.dir, { from: id, lost: true }).files).toEqual([]);
});

const FOLDED = "---\nname: a\ndescription: >\n  Green tea\n  and cake\nmetadata:\n  type: user\n  owner: Dana\n---\n";

test.each([
  [
    "a later line with the same words stays",
    [
      "# A\n\n- Tea\n\n# B\n",
      "# A\n\n- Tea\n- Call Dana\n\n# B\n",
      "# A\n\n- Tea\n- Call Dana\n\n# B\n\n- Call Dana\n",
    ],
    "# A\n\n- Tea\n\n# B\n\n- Call Dana\n",
  ],
  [
    "an edit is undone in its place, unless it was edited again",
    [
      "- Zone: Oslo\n- Desk: third floor\n",
      "- Zone: Lima\n- Desk: fourth floor\n",
      "- Zone: Lima\n- Desk: fifth floor\n- Tea\n",
    ],
    "- Zone: Oslo\n- Desk: fifth floor\n- Tea\n",
  ],
  [
    "a folded description and a nested key come back",
    [`${FOLDED}- Tea\n`, "---\nname: a\nmetadata:\n    type: user\n---\n- Tea\n- Cats\n"],
    "---\nname: a\nmetadata:\n    type: user\n    owner: Dana\ndescription: >\n  Green tea\n  and cake\n---\n- Tea\n- Cats\n",
  ],
  [
    "a folded description that was replaced is kept beside the new one",
    [`${FOLDED}${sentence(1)}\n`, "---\nname: a\ndescription: Cats\n---\nTwo.\n"],
    `---\nname: a\ndescription: "Cats; Green tea and cake"\nmetadata:\n  type: user\n  owner: Dana\n---\n${sentence(1)}\n\nTwo.\n`,
  ],
  [
    "a note that was cut inside a code block has no open fence",
    ["```sh\nmake build\nmake test\n```\n\n- Tea\n", "```sh\nmake build\n", "```sh\nmake build\n\n- Cats\n"],
    "```sh\nmake build\nmake test\n```\n\n- Tea\n- Cats\n",
  ],
  [
    "what followed an open fence does not join a table",
    ["| a |\n| - |\n| tea |\n", "| a |\n| - |\n| zebra |\n\n```sh\nmake\n"],
    "| a |\n| - |\n| tea |\n| zebra |\n\nmake\n",
  ],
  [
    "a section that has moved is not there twice",
    ["# A\n\n- Tea\n- Cake\n\n# B\n\n- Cats\n", "# B\n\n- Cats\n\n# A\n\n- Cake\n- Jam\n"],
    "# B\n\n- Cats\n\n# A\n\n- Tea\n- Cake\n- Jam\n",
  ],
  [
    "a fact goes back under a heading that was reworded",
    ["# Drinks\n\n- Tea\n- Milk\n", "# Beverages\n\n- Milk\n- Juice\n"],
    "# Beverages\n\n- Tea\n- Milk\n- Juice\n",
  ],
  [
    "an item does not come between another and its new children",
    ["- Tea\n- Cake\n", "- Tea\n  - green\n"],
    "- Tea\n  - green\n- Cake\n",
  ],
  [
    "entries of Hermes stay apart",
    ["Likes tea.\n§\nHas two cats.\n§\nLives in Oslo.", "Has two cats.", "Has two cats.\n§\nRuns daily."],
    "Likes tea.\n§\nHas two cats.\n§\nLives in Oslo.\n§\nRuns daily.",
  ],
])("%s", (_, [old, made, current = made], expected) => {
  const memory = journaled({ ...notes(2), "a.md": old });
  const { id } = turn(memory, { "a.md": made });
  turn(memory, { "a.md": current });
  restore(memory.dir, { from: id });
  expect(memory.read("a.md")).toBe(expected);
});
