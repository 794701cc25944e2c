import { describe, expect, test, vi } from "vitest";
import { harnessNamed } from "../../src/harness/harnesses.js";
import { commitsIn } from "../../src/harness/tools/commits.js";
import { commandsIn } from "../../src/harness/tools/shell-words.js";
import { shellWrites } from "../../src/harness/tools/shell-writes.js";
import { folder } from "../support/folder.js";

const TEXT = "# Tea\n\nGreen.\nBlack.\n\n# Milk\n\nGreen.\n";

/** The files after a tool call, where each held `text` before. */
function after(harness, tool, input, text = TEXT) {
  const writes = harnessNamed(harness).hooks.fileTools[tool](input);
  return Object.fromEntries(writes.map(({ path, apply }) => [path, apply(text)]));
}

describe("an edit", () => {
  const edit = (old_string, new_string, more) => ({ file_path: "a.md", old_string, new_string, ...more });

  test.each([
    [
      "replaces the first match, and takes $& as text",
      "claude",
      "Edit",
      edit("Green", "$&"),
      TEXT.replace("Green", "$$&"),
    ],
    [
      "replaces every match",
      "claude",
      "Edit",
      edit("Green", "Red", { replace_all: true }),
      TEXT.replaceAll("Green", "Red"),
    ],
    [
      "does so in Gemini CLI",
      "gemini",
      "replace",
      edit("Green", "Red", { allow_multiple: true }),
      TEXT.replaceAll("Green", "Red"),
    ],
    [
      "forgives wrong spacing",
      "gemini",
      "replace",
      edit(" Green. \n  Black.", "Red."),
      TEXT.replace("Green.\nBlack", "Red"),
    ],
    ["is added at the end if it has no place", "letta", "Edit", edit("Oolong", "Red."), `${TEXT}\nRed.`],
    ["forgives look-alikes within a line", "openclaw", "edit", edit("ｌａｃｋ", "lue"), TEXT.replace("Black", "Blue")],
    ["forgives escapes", "letta", "Edit", edit("Green.\\nBlack", "Red"), TEXT.replace("Green.\nBlack", "Red")],
    ["takes every loose match", "gemini", "replace", edit("Gre en", "Red"), TEXT.replaceAll("Green", "Red")],
    [
      "goes to the likeliest place, and to the end too, if letters differ",
      "gemini",
      "replace",
      edit("Green.\nBlck.", "Red."),
      `${TEXT.replace("Green.\nBlack", "Red")}\nRed.`,
    ],
    [
      "replaces as many as Letta expects",
      "letta",
      "Edit",
      edit("Green", "Red", { expected_replacements: 2 }),
      TEXT.replaceAll("Green", "Red"),
    ],
    [
      "is looked up in the original by OpenClaw",
      "openclaw",
      "edit",
      { path: "a.md", edits: [edit("Tea", "Black"), edit("Black", "Red")] },
      TEXT.replace("Black", "Red").replace("Tea", "Black"),
    ],
    [
      "builds on the one before",
      "claude",
      "MultiEdit",
      { file_path: "a.md", edits: [edit("Black", "Blue"), edit("Blue", "Red")] },
      TEXT.replace("Black", "Red"),
    ],
    [
      "may come as JSON text",
      "openclaw",
      "edit",
      { path: "a.md", edits: '[{"oldText":"Black","newText":"Red"}]' },
      TEXT.replace("Black", "Red"),
    ],
    [
      "may stand beside the path",
      "openclaw",
      "edit",
      { path: "a.md", oldText: "Black", newText: "Red" },
      TEXT.replace("Black", "Red"),
    ],
  ])("%s", (_, harness, tool, input, expected) => {
    expect(after(harness, tool, input)).toEqual({ "a.md": expected });
  });

  test("that is long is found by its ends", () => {
    const long = Array.from({ length: 60 }, (_, index) => `Fact ${index * 7919}.`).join("\n");
    expect(after("gemini", "replace", edit(long.replace("7919", "719"), "New."), `A\n${long}\nZ\n`)).toEqual({
      "a.md": "A\nNew.\nZ\n\nNew.",
    });
  });

  test("keeps a file's line ends, and can make a file", () => {
    expect(after("claude", "Edit", edit("a\nb", "c\nd"), "a\r\nb\r\n")).toEqual({ "a.md": "c\r\nd\r\n" });
    expect(after("claude", "Edit", edit("", "New.\n"), "")).toEqual({ "a.md": "New.\n" });
  });

  test("with no path or no content writes nothing", () => {
    expect([after("claude", "Write", { file_path: "a.md" }), after("claude", "Edit", { file_path: 1 })]).toEqual([
      {},
      {},
    ]);
  });
});

describe("a patch", () => {
  const update = "*** Update File: a.md";

  test.each([
    ["adds", ["*** Add File: b c.md", "+One", "+", "+*** Two"], { "b c.md": "One\n\n*** Two\n" }],
    ["deletes, in the same patch", ["*** Delete File: a.md", "*** Add File: b.md"], { "a.md": null, "b.md": "" }],
    [
      "finds a hunk after its landmark",
      [update, "@@ # Milk", "-Green.", "+White."],
      { "a.md": TEXT.replace(/Green.\n$/, "White.\n") },
    ],
    [
      "or at the end",
      [update, "@@", "-Green.", "+White.", "*** End of File"],
      { "a.md": TEXT.replace(/Green.\n$/, "White.\n") },
    ],
    [
      "applies hunks in order",
      [update, "-Green.", " Black.", "", "@@", "-Green."],
      { "a.md": "# Tea\n\nBlack.\n\n# Milk\n\n" },
    ],
    ["adds a hunk without context at the end", [update, "@@", "+More."], { "a.md": `${TEXT}More.\n` }],
    ["and one whose context is not there", [update, "@@", " Blue.", "+More."], { "a.md": `${TEXT}More.\n` }],
    [
      "moves",
      [update, "*** Move to: b.md", "@@", "-Black.", "+Red."],
      { "a.md": null, "b.md": TEXT.replace("Black", "Red") },
    ],
  ])("%s", (_, lines, expected) => {
    const patch = ["*** Begin Patch", ...lines, "*** End Patch"];
    expect(after("codex", "apply_patch", { command: patch.join("\n") })).toEqual(expected);
    expect(after("letta", "ApplyPatch", { input: `${patch.join("\r\n")}\r\n` })).toEqual(expected);
  });
});

test.each([
  ["git commit -m 'a && git add b'", "/p staged"],
  ["cd /m && git add a.md 'b c.md' && git commit -qm Learn", "/m staged /m/a.md /m/b c.md"],
  ["git -C /m add -A; git -C /m commit -m Learn -- a.md", "/m /m/a.md"],
  ["git -c user.name=x -C ../m commit -am Learn >/dev/null 2>&1", "/m staged tracked:/m"],
  ['M=/m\ngit --git-dir="$M/.git" add notes/*.md\ngit -C ${M} commit --message=x', "/m staged /m/notes"],
  ["cat > a.md <<'EOF'\nit's git commit\nEOF\ngit add . && git commit -F - # git commit", "/p staged /p"],
  ["bash -c 'cd /m; git commit -m x a.md'", "/m /m/a.md"],
  ['git commit -m "$(cat <<EOF\nIt\'s "done"\nEOF\n)"', "/p staged"],
  ["git status; git log --grep commit; git commit --dry-run; echo 'git commit'", ""],
])("the commits in %j", (line, expected) => {
  const described = commitsIn(commandsIn(line, "/p"), line).flatMap(({ dir, staged, additions }) => [
    ...[dir, ...(staged ? ["staged"] : [])],
    ...additions.map(({ path, trackedOnly }) => (trackedOnly ? `tracked:${path}` : path)),
  ]);
  expect(described.join(" ")).toBe(expected);
});

describe("what a shell line plainly writes", () => {
  const writesOf = (line) => shellWrites(commandsIn(line, "/p"));

  test.each([
    "echo Tea > a.md",
    `echo "- It's $WORD" 'and \`milk\`' 1>>a.md 2>/dev/null`,
    "cd notes && printf '%s: %s\\n' a b c d >> ../a.md; echo Done >&2",
    "cat > a.md <<'EOF'\nA $WORD `b`\nEOF\necho more >> a.md",
    "cat <<-END_NOTE | tee -a a.md b.md >/dev/null\nA $WORD\nEND_NOTE",
    "{ echo One; echo Two | tee b.md; } >> a.md",
    "(echo One\necho Two) > a.md",
    'X=Tea; if true; then cat <<< "$X" >| a.md; fi',
    `bash -c 'echo Tea |\n tee a.md'`,
    `printf '%s\\n' "$(cat <<'EOF'\nIt's tea\nEOF\n)" > a.md`,
  ])("is what bash leaves: %j", (line) => {
    vi.stubEnv("WORD", "tea");
    const real = folder({ "a.md": "Old.\n", "notes/b.md": "" });
    real.run("bash", ["-c", line]);
    const ours = writesOf(line).filter(({ path }) => path === "/p/a.md");
    expect(ours.reduce((text, { apply }) => apply(text), "Old.\n").trimEnd()).toBe(real.read("a.md").trimEnd());
  });

  test.each([
    "grep -v SECRET a.md > b.md && mv b.md a.md",
    "sed -i 's/SECRET//' a.md",
    `echo "$(sed 's/SECRET//' a.md)" > a.md`,
    "echo SECRET | sha256sum >> a.md",
    "echo SECRET 2> a.md",
    "echo SECRET > /dev/null | tee a.md",
    "python3 - > a.md <<EOF\nprint(text.replace('SECRET', ''))\nEOF",
    "echo 'echo SECRET > a.md' # > a.md",
  ])("is not what it only mentions: %j", (line) => {
    const written = writesOf(line).filter(({ path }) => path.endsWith(".md"));
    expect(written.map(({ apply }) => apply("")).join()).not.toContain("SECRET");
  });
});
