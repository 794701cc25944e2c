import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { globMatcher, isGlob } from "../src/config/glob.js";
import { parseBatch } from "../src/git/blobs.js";
import { fieldsOf } from "../src/git/git.js";
import { readFrontmatter } from "../src/markdown/frontmatter.js";
import { scanLinkSites } from "../src/markdown/link-sites.js";
import { decodeName, encodeName } from "../src/util/names.js";
import { findings, found, repaired } from "./support/engine.js";
import { BIN, folder, guarded, HEALTHY, note, repository } from "./support/folder.js";
import { seeded, token } from "./support/random.js";

/** The rules that `check` reports under a small heap. It must not crash, nor print without bound. */
function rulesFor(place, ...args) {
  const { status, stdout, stderr } = place.run(process.execPath, [
    "--max-old-space-size=256",
    BIN,
    "check",
    "--format",
    "json",
    ...args,
  ]);
  expect([status < 2, stderr, stdout.length < 200_000]).toEqual([true, "", true]);
  return [...new Set(JSON.parse(stdout).findings.map(({ rule }) => rule))];
}

describe("gets a clear answer", () => {
  test.each(["- ", "> ", "[", "[a](", "*a _", "![[", "<a ", "`a``", "[a]: b\n", "](a)", "# a\n"])(
    "thousands of %j",
    (unit) => {
      for (const length of [15_000, 2_000_000]) {
        const text = `[x](gone.md)\n\n${unit.repeat(length / unit.length)}\n`;
        expect(rulesFor(folder({ "a.md": text }), "--layout", "plain")).toEqual(["broken-link"]);
      }
    },
  );

  test("a link that deep nesting hides from the parser is not passed in silence", () => {
    expect(findings({ "a.md": `${"- ".repeat(50)}x\n\n[x](gone.md)` }, "plain", {})).toMatchObject([
      { message: expect.stringContaining("cannot be checked") },
    ]);
  });

  test("a 60 MB note, on disk and in git, beside a large image", () => {
    const repo = guarded().write({
      "notes/tea.md": note("tea", "word ".repeat(12_000_000)),
      "a.png": Buffer.alloc(20_000_000),
      "z.md": token(),
    });
    const expected = ["file-size", "frontmatter", "secret"];
    expect(rulesFor(repo)).toEqual(expected);
    expect(repo.commit()).toMatchObject({ status: 1, stderr: expect.stringContaining("too large to scan") });
    expect(rulesFor(repo, "--staged")).toEqual(expected);
    expect(repo.force().found("--history")).toEqual(["secret notes/tea.md", "secret z.md"]);
  });

  test("a megabyte of secret keywords, or of secrets, on one line", () => {
    expect(rulesFor(folder({ "a.md": "password token secret api_key ".repeat(35_000) }), "--layout", "plain")).toEqual(
      [],
    );
    const tokens = Array.from({ length: 25_000 }, (_, seed) => token(seed)).join(" ");
    expect(rulesFor(folder({ "a.md": tokens }), "--layout", "plain")).toEqual(["secret"]);
  });

  test("a YAML alias bomb", () => {
    const levels = Array.from(
      { length: 30 },
      (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
    );
    const bomb = `---\na0: &a0 x\n${levels.join("\n")}\nname: *a30\n---\n`;
    const place = folder({ "MEMORY.md": "", "skills/a/SKILL.md": bomb, "a.md": bomb });
    expect(rulesFor(place, "--layout", "letta")).toEqual(["frontmatter", "skill-frontmatter"]);
    expect(rulesFor(place, "--layout", "claude")).toContain("unindexed");
  });

  test("frontmatter that asks for code is not valid YAML", () => {
    const code = "---\nname: a\ndescription: b\nrun: !!js/function >\n  function () {}\n---\n";
    const { findings } = folder({ "MEMORY.md": "a.md", "a.md": code }).json("check", "--layout", "claude");
    expect(findings).toMatchObject([{ rule: "frontmatter", message: expect.stringContaining("not valid YAML") }]);
  });

  test("an index of millions of lines, and thousands of links to a name that a thousand notes share", () => {
    expect(rulesFor(folder({ "MEMORY.md": "a\n".repeat(4_000_000) }), "--layout", "claude")).toEqual(["core-size"]);
    const notes = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`${index}.md`, note("a")]));
    expect(rulesFor(folder({ ...notes, "MEMORY.md": "[[a]]".repeat(19_000) }), "--layout", "claude")).toEqual([
      "core-size",
    ]);
  });

  test("millions of hidden characters", () => {
    expect(rulesFor(folder({ "a.md": "\u202e".repeat(2_500_000) }), "--layout", "plain")).toEqual(["hidden-text"]);
  });

  test("a glob with thirty stars", () => {
    const fileCharacterLimits = [`${"*a".repeat(30)}b`, `${"**/".repeat(30)}b`].map((pattern) => ({
      pattern,
      maxCharacters: 1,
    }));
    expect(
      found({
        ".memfs.config.json": JSON.stringify({ version: 1, fileCharacterLimits }),
        [`${"a".repeat(200)}.md`]: note("a"),
      }),
    ).toEqual([]);
  });

  test.each(["[".repeat(60_000), "x".repeat(100_000), "\0\0", "null"])("broken settings, case %#", (text) => {
    expect(found({ ".memfs-doctor.json": text })).toEqual(["config .memfs-doctor.json:1"]);
  });

  test.each([folder, repository])("a named pipe and a symlink loop, case %#", (make) => {
    const place = make(HEALTHY).write({ "a.md": "-> b.md", "b.md": "-> a.md", "notes/up": "-> ..", "human.md": null });
    place.sh("mkfifo human.md");
    expect(place.found()).toEqual(["regular-file a.md", "regular-file b.md", "regular-file human.md"]);
  });

  test.each([folder, repository])("names with newlines, or bytes that are not UTF-8, case %#", (make) => {
    const place = make(HEALTHY).write({ "a\nb.md": "Bad" });
    for (const byte of ["\xfe", "\xff"])
      writeFileSync(Buffer.from(place.path(`${byte}.md`), "latin1"), note("a", token()));
    const expected = [
      "frontmatter a\nb.md",
      ...["encoding", "secret", "encoding", "secret"].map((rule) => `${rule} \ufffd.md`),
    ];
    expect(place.found()).toEqual(expected);
    expect(place.doctor("check").stdout).toContain("a\\u{a}b.md:1:1");
    if (make === repository) expect(place.force().found("--ref", "HEAD")).toEqual(expected);
  });
});

describe("fuzzing", () => {
  const garble = ({ times, pick, below }, pieces, most) => times(below(most), () => pick(pieces)).join("");

  test("globs match as the regular expression of their meaning does", () => {
    let matches = 0;
    for (let seed = 0; seed < 20_000; seed++) {
      const random = seeded(seed);
      const glob = garble(random, ["a", "[", ".", "*", "?", "/", "**/", "/**"], 6);
      const path = random.times(1 + random.below(3), () => `${garble(random, ["a", "[", "."], 2)}a`).join("/");
      if (!isGlob(glob)) continue;
      const meanings = { "**/": "(?:[^/]+/)*", "**": ".+", "*": "[^/]*", "?": "[^/]", "[": "\\[", ".": "\\." };
      const expected = new RegExp(`^${glob.replace(/\*\*\/|\*\*|[*?[.]/g, (each) => meanings[each])}$`).test(path);
      expect(globMatcher(glob)(path), `${glob} on ${path}`).toBe(expected);
      matches += expected;
    }
    expect(matches).toBeGreaterThan(300);
  });

  test("any frontmatter is accepted only if it meets the contract, and is repaired with no word lost", () => {
    const meetsContract = (text) => {
      const [first, ...lines] = text.split("\n");
      const pairs = lines
        .slice(0, Math.max(0, lines.indexOf("---")))
        .filter(Boolean)
        .map((line) => /^ *(name|description) *(?:: *(.*?) *)?$/s.exec(line));
      return (
        first === "---" &&
        pairs
          .map((pair) => (!pair || /^(""|''|)$/.test(pair[2] ?? "the key itself") ? "" : pair[1]))
          .sort()
          .join() === "description,name"
      );
    };
    const pieces = [
      "---\n",
      "---\n",
      "name: w1\n",
      "description: w2\n",
      "name",
      "description",
      ":",
      " ",
      "\n",
      "\n",
      "\r\n",
      "\t",
      '""',
      ">",
      "#",
      "w3",
      "\ufeff",
    ];
    for (let seed = 0; seed < 3000; seed++) {
      const random = seeded(seed);
      const lines = ["---\n", "name: w1\n", "description: w2\n", "---\n"].map((line) =>
        random.chance(0.8) ? line : "",
      );
      const text = lines.map((line) => (random.chance(0.3) ? garble(random, pieces, 4) : "") + line).join("");
      const files = { "MEMORY.md": "", "a.md": text };
      if (found(files, "letta", {}).length === 0) expect(meetsContract(text), JSON.stringify(text)).toBe(true);
      const after = repaired(files)["a.md"];
      expect(meetsContract(after), JSON.stringify([text, after])).toBe(true);
      for (const word of text.match(/w\d/g) ?? []) expect(after, JSON.stringify(text)).toContain(word);
      expect(readFrontmatter(text)?.end ?? 0).toBeLessThanOrEqual(text.length);
    }
  });

  test("a link site's text is what stands at its place, and no bracket soup throws", () => {
    for (let seed = 0; seed < 3000; seed++) {
      const text = garble(
        seeded(seed),
        [
          "[[",
          "]]",
          "[",
          "](",
          ")",
          "]:",
          "|",
          "\\",
          "#",
          "%",
          "&",
          "<",
          ">",
          " ",
          "\n",
          "a.md",
          "../",
          "`",
          "\ufdd0",
          "0",
        ],
        16,
      );
      for (const { start, end, url } of scanLinkSites(text, 0)) expect(text.slice(start, end)).toBe(url);
      for (const { line } of findings({ "a.md": text }, "plain", {}))
        expect(line).toBeLessThanOrEqual(text.split("\n").length);
    }
  });

  test("git's output is read the same wherever it is cut, and any name comes back whole", () => {
    for (let seed = 0; seed < 500; seed++) {
      const random = seeded(seed);
      const blobs = random.times(3, () => garble(random, ["\n", "a blob 1\n", "x", " "], 5));
      const output = Buffer.from(blobs.map((blob) => `0a blob ${blob.length}\n${blob}\n`).join(""));
      const read = (bytes) => parseBatch(bytes).map((content) => content.bytes.toString());
      const partial = read(output.subarray(0, random.below(output.length)));
      expect([read(output), partial]).toEqual([blobs, blobs.slice(0, Math.min(2, partial.length))]);

      const name = Buffer.from(random.times(1 + random.below(6), () => 1 + random.below(255)));
      expect(encodeName(decodeName(name))).toEqual(name);
      expect(fieldsOf(Buffer.concat([name, Buffer.from("\0é\0")]))).toEqual([decodeName(name), "é"]);
    }
  });
});
