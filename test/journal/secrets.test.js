import { expect, test } from "vitest";
import { log, restore } from "../../src/index.js";
import { record } from "../../src/journal/record.js";
import { settings } from "../support/folder.js";
import { token } from "../support/random.js";
import { bytesOf, everythingIn, journaled, notes, open, prose, turn } from "./support.js";

const VALUE = ["Kv7", "rq2Lm", "9xT"].join("");
const LABELLED = { "login.md": `The wiki.\npassword: ${VALUE}\n` };
const BARE = { "hint.md": `${prose(40)}Try ${VALUE} first.\n` };

test("none is stored from a note's text, its name or the conversation's id", () => {
  const memory = journaled({
    ...notes(),
    "a.md": `Use ${token(1)}.\n`,
    [`${token(2)}.md`]: prose(30),
    ...LABELLED,
    ...BARE,
  });
  record(open(memory.write({ "b.md": "New.\n" })), { harness: "claude", session: token(3) });
  const stored = everythingIn(memory);
  expect(stored).toContain("Try [********] first.");
  for (const secret of [token(1), token(2), token(3), VALUE]) expect(stored).not.toContain(secret);
});

test("a mask does not make a note look changed, or rewritten", () => {
  const memory = journaled({ ...notes(), "a.md": `Use ${token(1)}.\n`, [`${token(2)}.md`]: prose(30) });
  const { id, previous, changed } = turn(memory, memory.files());
  expect([id, changed]).toEqual([previous, []]);
  const change = turn(memory, { [`${token(2)}.md`]: prose(30, 4) }).since();
  expect([change.modified, change.removed]).toEqual([[`${token(2)}.md`], []]);
});

test("a value that is labelled only later is masked in every version, and old ids still work", () => {
  const memory = journaled({ ...notes(), ...BARE, [`${VALUE}.md`]: prose(30) });
  const { id } = turn(memory, { "n1.md": null, [`${VALUE}.md`]: null });
  expect(everythingIn(memory)).toContain(VALUE);
  expect([...turn(memory, LABELLED).since(id).touched]).toEqual(["login.md"]);
  expect(everythingIn(memory)).not.toContain(VALUE);
  expect(log(memory.dir).entries).toHaveLength(3);
  expect(restore(memory.dir, { from: id.slice(0, 12) }).masked).toEqual(["masked.md"]);
  expect([memory.read("n1.md"), memory.read("masked.md")]).toEqual([notes()["n1.md"], prose(30)]);
});

test("a value stays masked once its label is gone, until a variable takes its place", () => {
  const memory = journaled({ ...notes(), ...LABELLED, ...BARE });
  turn(memory, { "login.md": null });
  for (const line of ["One.\n", "Two.\n"]) turn(memory.append("hint.md", line));
  expect(everythingIn(memory)).not.toContain(VALUE);
  turn(memory, { "hint.md": BARE["hint.md"].replace(VALUE, "$WIKI_PASSWORD") });
  expect(everythingIn(memory)).toContain("Try $WIKI_PASSWORD first.");
});

test("one note is recorded alone only while the memory holds no secret", () => {
  const alone = (memory) => record(open(memory.write(BARE)), {}, { only: ["hint.md"] });
  expect(alone(journaled())).toMatchObject({ changed: ["hint.md"] });
  expect(alone(journaled({ ...notes(), ...LABELLED }))).toMatchObject({ needsAll: true, changed: [] });
});

test.each([
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
])("in %s, only the secret's bytes differ", (_, encode) => {
  const memory = journaled({ ...notes(), "a.md": encode(`Café\r\nUse ${token()}.\r\n`) });
  turn(memory, { "a.md": null });
  restore(memory.dir);
  expect(bytesOf(memory, "a.md")).toEqual(encode("Café\r\nUse [********].\r\n"));
});

test("what the settings call no secret is kept", () => {
  const memory = journaled({ ...notes(), ...LABELLED, ...settings({ notSecrets: [VALUE] }) });
  turn(memory, { "login.md": null });
  restore(memory.dir);
  expect(memory.read("login.md")).toBe(LABELLED["login.md"]);
});
