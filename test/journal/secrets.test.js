import { renameSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { guard, log, redact, restore } from "../../src/index.js";
import { record } from "../../src/journal/record.js";
import { Folder, folder, settings } from "../support/folder.js";
import { token } from "../support/random.js";
import { bytesOf, everythingIn, journaled, journalOf, notes, open, prose, turn } from "./support.js";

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
  expect(log(memory.dir).entries).toHaveLength(2);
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

test("the guard saves a note's old text with the secrets of the other notes masked", () => {
  const memory = journaled({ ...notes(), ...LABELLED }).write(BARE);
  guard(memory.dir, { path: "hint.md", content: `${BARE["hint.md"]}More.\n` }, { layout: "claude" });
  expect(everythingIn(memory)).toContain("Try [********] first.");
  expect(everythingIn(memory)).not.toContain(VALUE);
});

const HOST = ["Falcon9", "stage2"].join("-");
const ON_HOST = { "hosts.md": `${prose(41)}The build runs on ${HOST}.\n` };
const MISTAKEN = { "login.md": `The password is ${HOST}\n` };

test("a value that only its label makes a secret is masked there alone, until the person redacts it", () => {
  const memory = journaled({ ...notes(), ...ON_HOST });
  turn(memory, MISTAKEN);
  turn(memory, { "login.md": null, "hosts.md": null });
  restore(memory.dir, { path: "hosts.md" });
  expect(memory.read("hosts.md")).toBe(ON_HOST["hosts.md"]);
  expect(everythingIn(memory)).toContain("The password is [********]");

  redact(memory.write(MISTAKEN).dir, { to: folder().path("agent.env"), layout: "claude" });
  expect(everythingIn(memory)).not.toContain(HOST);
});

test("a secret that is labelled in the turn in which another goes is masked too", () => {
  const memory = journaled({ ...notes(), ...BARE, "old.md": `Use ${token(1)}.\n` });
  turn(memory, { "old.md": "Use $TOKEN.\n", ...LABELLED });
  expect(everythingIn(memory)).not.toContain(VALUE);
});

/** All that git can read in any journal of this home, and any pack that it cannot. */
function inEveryJournal(memory) {
  const home = new Folder(dirname(journalOf(memory).dir));
  const script = `for each in *; do git init -q --bare "$OUT/$each"; for pack in "$each"/objects/pack/*.pack; do
    git -C "$OUT/$each" unpack-objects -r -q < "$pack"; done; git -C "$OUT/$each" cat-file --batch-all-objects --batch; done`;
  return home.sh(script, { env: { OUT: folder().dir } }).stdout;
}

test("it is masked in the journal of a folder's old name, and in one that was set aside", () => {
  const value = token(9).slice(4, 20);
  const old = journaled({ ...notes(), "hint.md": `${prose(42)}Try ${value} first.\n` });
  turn(old, { "n1.md": null });
  journalOf(old).sh('for pack in objects/pack/*.pack; do chmod u+w "$pack"; truncate -s -10 "$pack"; done');
  turn(old);
  const renamed = new Folder(`${old.dir}-renamed`);
  renameSync(old.dir, renamed.dir);
  turn(renamed);
  expect(inEveryJournal(renamed).split(value)).toHaveLength(4);
  turn(renamed, { "login.md": `password: ${value}\n` });
  const stored = inEveryJournal(renamed);
  expect(stored).not.toContain(value);
  expect(stored).toContain(prose(42));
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
