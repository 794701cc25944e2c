import { describe, expect, test } from "vitest";
import { diffFacts } from "../../src/facts/diff.ts";
import { factsOf } from "../../src/facts/parts.ts";
import { carriedOver, rarityIn, termsIn, weightOf } from "../../src/facts/words.ts";
import { Document } from "../../src/markdown/document.ts";
import { contentOf } from "../../src/tree/tree.ts";
import { seeded } from "../support/random.js";

const documentOf = (path, text) => (text === undefined ? undefined : new Document(path, contentOf(Buffer.from(text))));

/** Each note is `[before, after]`. */
const changesIn = (notes) =>
  diffFacts(
    Object.entries(notes).map(([path, texts]) => [0, 1].map((side) => documentOf(path, texts[side]))),
  ).changes.map(({ status, before, after }) => `${status} ${(after ?? before).text}`);

const changes = (before, after) => changesIn({ "a.md": [before, after] });

const NOTE = `---
name: deploys
description: >
  How releases
  go out
metadata:
  type: project
  modified: 2026-01-05
---
# Deploys

Releases go out on Friday,
after the standup.

- Staging comes first,
  for an hour
  - Dana signs it off
1. Tag the commit

| host | role |
| --- | --- |
| ada | web |

---

\`\`\`sh
make release

# not a heading
\`\`\`
`;

describe("a note as facts", () => {
  const listed = (text) => factsOf(documentOf("a.md", text)).map(({ line, kind, text }) => [line, kind, text]);

  test("has fields, paragraphs, items, rows and code, but no headings, rules or bookkeeping", () => {
    expect(listed(NOTE)).toEqual([
      [2, "field", "name: deploys"],
      [3, "field", "description: >\n  How releases\n  go out"],
      [7, "field", "  type: project"],
      [12, "paragraph", "Releases go out on Friday,\nafter the standup."],
      [15, "item", "- Staging comes first,\n  for an hour"],
      [17, "item", "  - Dana signs it off"],
      [18, "item", "1. Tag the commit"],
      [22, "row", "| ada | web |"],
      [26, "code", "```sh\nmake release\n\n# not a heading\n```"],
    ]);
  });

  test.each([
    ["CRLF", NOTE.replaceAll("\n", "\r\n")],
    ["a byte order mark", `\ufeff${NOTE}`],
    ["UTF-16", Buffer.from(`\ufeff${NOTE}`, "utf16le")],
    ["no final line end", NOTE.trimEnd()],
  ])("is the same with %s", (_, text) => expect(listed(text)).toEqual(listed(NOTE)));

  test("an entry of Hermes is one fact", () => {
    expect(listed("Likes tea.\n- green\n§\nLives in Oslo.\n").map(([, , text]) => text)).toEqual([
      "Likes tea.\n- green",
      "Lives in Oslo.",
    ]);
  });

  test("a fence that is never closed does not swallow the rest", () => {
    expect(listed("```\n- Tea\n- Cats\n")).toHaveLength(2);
  });
});

describe("no change", () => {
  test.each([
    [
      "wrapping",
      NOTE.replace("Friday,\nafter", "Friday, after").replace(">\n  How releases\n  go out", '"How releases go out"'),
    ],
    ["spacing", NOTE.replace("| ada | web |", "|ada    |web|").replaceAll("\n\n-", "\n\n\n-")],
    ["list markers", NOTE.replace("1. Tag", "* Tag")],
    ["bookkeeping", NOTE.replace("2026-01-05", "2026-02-06\n  originSessionId: 7c1e")],
    ["order", `${NOTE.replace("1. Tag the commit\n", "")}\n- Tag the commit\n`],
  ])("in %s", (_, text) => expect(changes(NOTE, text)).toEqual([]));
});

describe("within a note", () => {
  test.each([
    ["a corrected value", "- Timezone: Pacific", "- Timezone: Central European"],
    ["a rewording", "- Prefers short answers with examples", "- The user prefers short answers, with an example"],
    ["a ticked box", "- [ ] Renew the domain", "- [x] Renew the domain"],
    [
      "a condensed index entry",
      "- [Tea](tea.md): all about the green kinds and how long to brew each",
      "- [Drinks](tea.md)",
    ],
    ["a Chinese sentence", "- 用户喜欢喝绿茶，不加糖", "- 用户喜欢喝绿茶，加一点糖"],
  ])("%s is an edit", (_, before, after) => {
    expect(changes(`- Has two cats\n${before}\n`, `- Has two cats\n${after}\n`)).toEqual([`edited ${after}`]);
  });

  test("a form that facts share does not match them", () => {
    const line = (name, city) => `- The customer ${name} pays by invoice and is based in ${city}\n`;
    const others = line("Initech", "Austin") + line("Hooli", "Reno") + line("Umbrella", "Leeds");
    expect(changes(others + line("Acme", "Oslo"), others + line("Globex", "Lima"))).toEqual([
      `removed ${line("Acme", "Oslo").trim()}`,
      `added ${line("Globex", "Lima").trim()}`,
    ]);
  });

  test("each fact matches at most one other", () => {
    expect(changes("- Dana runs billing\n- Dana runs billing tests\n", "- Dana runs all billing\n")).toEqual([
      "edited - Dana runs all billing",
      "removed - Dana runs billing tests",
    ]);
  });

  test("a statement that leaves a paragraph of statements is removed", () => {
    expect(changes("Likes tea.\nHas two cats.\nLives in Oslo.\n", "Likes tea.\nLives in Oslo.\nRuns daily.\n")).toEqual(
      ["removed Has two cats.", "added Runs daily."],
    );
  });

  test("of two equal facts, the one that went is removed", () => {
    const [before, after] = ["- A one\n- Done\n- B two\n- Done\n", "- A one\n- B two\n- Done\n"];
    expect(diffFacts([[documentOf("a.md", before), documentOf("a.md", after)]]).changes).toMatchObject([
      { status: "removed", before: { line: 2 } },
    ]);
  });
});

describe("across notes", () => {
  test("a fact moves, also with a small change", () => {
    expect(
      changesIn({
        "a.md": ["- Tea\n- Dana approves refunds over 500 euros\n- Backups run nightly\n", "- Tea\n"],
        "b.md": [undefined, "- Backups run nightly\n- Dana approves all refunds over 500 euros\n"],
      }),
    ).toEqual(["moved - Dana approves all refunds over 500 euros", "moved - Backups run nightly"]);
  });

  test("a note has not moved because another of the same form came", () => {
    const customer = (name, contact) =>
      `# ${name}\n\n- Contact: ${contact}\n- Plan: Pro\n- Invoices go out on the first of each month\n`;
    const found = changesIn({
      "acme.md": [customer("Acme", "Dana Reyes")],
      "globex.md": [undefined, customer("Globex", "Erin Cho")],
    });
    expect(found.map((line) => line.split(" ")[0])).toEqual([...Array(3).fill("removed"), ...Array(3).fill("added")]);
  });

  test("a renamed note keeps all of its facts", () => {
    const found = changesIn({ "a.md": [NOTE], "b.md": [undefined, NOTE] });
    expect(found.filter((line) => line.startsWith("moved"))).toHaveLength(9);
    expect(found).toHaveLength(9);
  });
});

test("the words that were carried over are those that weighing each fact in turn finds", () => {
  const WORDS = "tea pot a of 80 green kettle leaves water cup to mint sugar spoon".split(" ");
  const sizes = new Set();
  for (let seed = 0; seed < 300; seed++) {
    const { pick, times, below, chance } = seeded(seed);
    const line = () => `- ${times(1 + below(5), () => pick(WORDS)).join(" ")}\n`;
    const noteAt = (path) => factsOf(documentOf(path, times(1 + below(4), line).join("")));
    const [version, written] = [noteAt("a.md"), ["a.md", "b.md", "c.md"].flatMap(noteAt)];
    const lost = new Set(version.flatMap((fact) => (chance(0.7) ? [...termsIn(fact)] : [])));
    const weight = (fact, among) => weightOf(termsIn(fact), rarityIn(version), among);
    const carriers = written.filter((fact) => fact.path !== "a.md" && weight(fact, lost) * 2 > weight(fact) - 1e-9);
    const expected = [...lost].filter((term) => carriers.some((fact) => termsIn(fact).has(term)));
    expect(carriedOver(lost, version, written), `seed ${seed}`).toEqual(expected);
    sizes.add(expected.length);
  }
  expect(sizes.size).toBeGreaterThan(4);
});
