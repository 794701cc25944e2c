import { chownSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, fix } from "../src/index.js";
import { repaired } from "./support/engine.js";
import { FACTS, folder, HEALTHY, note, repository } from "./support/folder.js";

const typed = (name, description = `About ${name}`) =>
  `---\nname: ${name}\ndescription: ${description}\ntype: user\n---\nText\n`;

function expectUntouched(place, options) {
  const before = place.files();
  expect(check(place.dir, options).summary.fixable).toBe(0);
  fix(place.dir, options);
  expect(place.files()).toEqual(before);
}

describe("a link", () => {
  const guest = (name, allergy) => `# ${name}\n\n${FACTS}\n${FACTS.toUpperCase()}\nAllergies: ${allergy}\n`;
  const followed = (from, old, to, now) => {
    const index = `[x](${from})\n`;
    return repaired({ "i.md": index, [to]: now }, { layout: "plain", head: { "i.md": index, [from]: old } })["i.md"];
  };

  test.each([
    ["guest-1.md", guest("Guest", "nuts"), "guest-2.md", guest("Guest", "none")],
    ["guest-1.md", FACTS, "guest-2.md", `${FACTS}\nNo nuts.`],
    ["ana.md", guest("Ana", "none"), "ben.md", guest("Ben", "none")],
    ["acme/billing.md", guest("Billing", "nuts"), "globex/billing.md", guest("Billing", "none")],
    ["a.md", "", "b.md", ""],
  ])("to %s does not follow a sibling from the same template", (from, ...rest) =>
    expect(followed(from, ...rest)).toBe(`[x](${from})\n`),
  );

  test.each([
    ["guest-1.md", guest("Ana", "nuts"), "guest-2.md", guest("Ana", "nuts")],
    ["tea.md", note("tea", `# Tea\n${FACTS}`), "green-tea.md", note("green-tea", `# Green tea\n${FACTS}`)],
    ["a.md", `${FACTS}\n[i](i.md)`, "sub/b.md", `${FACTS}\n[i](../i.md)\nMore.`.replaceAll("\n", "\r\n")],
    ["a.md", `${guest("Ana", "nuts")}Tall.`, "b.md", `${guest("Ana", "nuts")}Very tall.`],
  ])("to %s follows the same note to its new place", (from, old, to, now) =>
    expect(followed(from, old, to, now)).toBe(`[x](${to})\n`),
  );

  test.each([
    ["a namesake", { "i.md": "[Acme](acme/billing.md)", "globex/billing.md": "Globex" }],
    ["a file named like a web page", { "i.md": "[c](github.com/o/r/blob/main/config.md)", "config.md": "Ours" }],
    ["the namesake of an ignored file", { ".gitignore": "own/", "i.md": "[k](own/k.md)", "own/k.md": "", "k.md": "" }],
  ])("does not go to %s", (_, files) => expectUntouched(repository(files), { layout: "plain" }));

  test("does not go to a later file in the place of the one that was renamed", () => {
    const repo = repository({ "i.md": "[a](a.md)", "a.md": FACTS }).force({ "a.md": null, "b.md": FACTS });
    expectUntouched(repo.force({ "b.md": null }).force({ "b.md": "Other" }), { layout: "plain" });
  });

  test("to a folder does not follow the one file that was saved from it", () => {
    const repo = repository({ "i.md": "[d](d/)", "d/a.md": FACTS, "d/b.md": "Other" });
    expectUntouched(repo.write({ d: null, "archive/a.md": FACTS }), { layout: "plain" });
  });
});

test("a new note does not get the frontmatter of a deleted sibling", () => {
  const head = { ...HEALTHY, "ana.md": note("ana", `${FACTS}\nAllergies: nuts`) };
  expect(repaired({ ...HEALTHY, "ben.md": `${FACTS}\nAllergies: none\n` }, { head })["ben.md"]).toContain("name: ben");
});

test.each([
  ["letta", "node_modules/x"],
  ["plain", "vendor/x"],
  ["claude", ".venv/lib"],
])("in %s, %s is not edited", (layout, path) => {
  const repo = repository({ "MEMORY.md": "", [`${path}/README.md`]: "[a](A.md)", [`${path}/a.md`]: "A" });
  expectUntouched(repo, { layout });
});

describe("an index does not get", () => {
  const listed = { "MEMORY.md": "- [a](a.md)\n- [b](b.md)\n", "a.md": typed("a"), "b.md": typed("b") };
  const pruned = { "MEMORY.md": "- [a](a.md)\n" };

  test("an entry that was pruned, by the commits", () => {
    const repo = repository(listed).write(pruned);
    expectUntouched(repo);
    expectUntouched(repo.force().force({ "MEMORY.md": "# M\n- [a](a.md)\n" }));
    fix(repo.write({ "c.md": typed("c") }).dir);
    expect(repo.read("MEMORY.md")).toBe("# M\n- [a](a.md)\n- [c](c.md): About c\n");
  });

  test.each([folder, repository])("an entry that was pruned, by the journal", (make) => {
    const place = make({ ...pruned, "a.md": typed("a") });
    fix(place.write({ "b.md": typed("b") }).dir);
    expect(place.read("MEMORY.md")).toContain("b.md");
    expectUntouched(place.write(pruned));
  });

  test.each([
    ["an entry at 90% of its lines", { ...listed, "MEMORY.md": `- [a](a.md)\n${"- x\n".repeat(179)}` }],
    ["an entry at 90% of its characters", { ...HEALTHY, "notes/MEMORY.md": `${"x".repeat(18_000)}\n` }],
    ["a conflict copy", { ...listed, "a.sync-conflict-20260105-101010-ABCDEFG.md": typed("a") }],
    ["what may be a copy", { ...listed, "a 2.md": typed("a"), ".trash/c.md": typed("c") }],
  ])("%s", (_, files) => expectUntouched(folder(files)));

  test("a conflict copy when it is made", () => {
    const files = { ...HEALTHY, "ops/a.md": note("a"), "ops/a.sync-conflict-20260105-101010-ABCDEFG.md": note("a") };
    expect(repaired(files)["ops/MEMORY.md"]).toBe("# ops\n\n- [a](a.md): About a\n");
  });
});

test("a v1 memory is not made into a v2 that would never load its persona", () => {
  const repo = repository({ "system/persona.md": "---\ndescription: Me\n---\nKind.\n" });
  const before = repo.files();
  expect(repo.doctor("fix", "--layout", "letta")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("migrate"),
  });
  expect([repo.files(), check(repo.dir, { layout: "letta" }).summary.fixable]).toEqual([before, 0]);
});

test("a file keeps its owner, and a new one gets its folder's", () => {
  const place = folder({ ...HEALTHY, "a.md": "Bare", "ops/b.md": note("b"), "skills/s.md": note("s") });
  // Only root can give a file away. For anyone else, the owner is themselves.
  const owner = process.getuid() === 0 ? [1234, 1235] : [process.getuid(), process.getgid()];
  for (const path of ["a.md", "ops", "skills", "skills/s.md"]) chownSync(place.path(path), ...owner);
  fix(place.dir);
  for (const path of ["a.md", "ops/MEMORY.md", "skills/s", "skills/s/SKILL.md"]) {
    expect(statSync(place.path(path)), path).toMatchObject({ uid: owner[0], gid: owner[1] });
  }
});

test("the count is what check promised, with baselined findings and follow-ups apart", () => {
  const repo = repository({ ...HEALTHY, "old.md": "Bare" });
  repo.doctor("baseline");
  repo.write({ "ops/a.md": note("a"), "notes/tea.md": null, "notes/chai.md": HEALTHY["notes/tea.md"] });
  expect(repo.json("check").summary).toMatchObject({ fixable: 3, baselined: 1 });
  expect(repo.doctor("fix").stdout).toContain(
    "Made 3 repairs in 4 files, and 1 more that the baseline had accepted, and 1 follow-up.",
  );
});

test("the scratch copy of a killed run is removed, even with nothing to repair", () => {
  const place = folder({ ...HEALTHY, "notes/.memfs-doctor-99999999.tmp": "Half" });
  fix(place.dir);
  expect(place.files()).toEqual(HEALTHY);
});

describe("after a real merge", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => `- [${name}](${name}.md)\n`);
  function merged(base, ours, theirs, style) {
    const repo = repository({ "MEMORY.md": base, "a.md": typed("a"), "b.md": typed("b"), "c.md": typed("c") });
    repo.git("checkout", "-qb", "theirs");
    repo.force({ "MEMORY.md": theirs }).git("checkout", "-q", "-");
    expect(
      repo.force({ "MEMORY.md": ours }).run("git", ["-c", `merge.conflictStyle=${style}`, "merge", "theirs"]).status,
    ).toBe(1);
    return repo;
  }

  describe.each(["merge", "diff3"])("in the style %s", (style) => {
    test.each([
      [a, a + b, a + c],
      [a.trim(), a + b.trim(), a + c.trim()],
    ])("entries that both sides added to %j are kept, and nothing is staged", (...sides) => {
      const repo = merged(...sides, style);
      expect(repo.doctor("fix").status).toBe(0);
      expect([repo.read("MEMORY.md"), repo.git("status", "--short")]).toEqual([a + b + c, "UU MEMORY.md"]);
    });

    test.each([
      ["one side pruned an entry", a, b, a + c],
      ["the other side did", a, a + b, c],
      ["both describe one note", a, `${a}${b.trim()}: Tea\n`, `${a}${b.trim()}: Milk\n`],
      ["one side reworded an entry", a, `${a.trim()}: Tea\n`, a + c],
      ["one side added prose", a, `${a}Likes tea.\n`, a + c],
    ])("a conflict stays where %s", (_, ...sides) => expectUntouched(merged(...sides, style)));
  });
});

test("a description that was dropped when the name was blanked comes back with it", () => {
  const place = folder({ "MEMORY.md": "", "a.md": typed("Tea habits", '"Tea: green"'), "b.md": typed("b", "Milk") });
  fix(place.dir);
  const rest = "metadata: \n  node_type: memory\n  type: user\n---\n\nGreen.\n";
  fix(place.write({ "a.md": `---\nname: ""\n${rest}` }).dir);
  expect(place.read("a.md")).toBe(`---\nname: Tea habits\ndescription: "Tea: green"\n${rest}`);
});

test("a Claude note's blanked name comes back from the journal or the commits", () => {
  for (const make of [folder, repository]) {
    const place = make({ "MEMORY.md": "", "a.md": typed("Tea habits", '"Tea: green"') });
    fix(place.dir);
    if (make === repository) place.force({ "a.md": typed('""', "") });
    fix(place.write({ "a.md": `${typed('""', "")}More\n` }).dir);
    expect(place.read("a.md")).toBe(`${typed("Tea habits", '"Tea: green"')}More\n`);
  }
});
