// A harness of one's own, on the built package.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import * as library from "../src/index.js";
import { FACTS as ALL_FACTS, list } from "./support/facts.js";
import { BIN, folder, HEALTHY, PROJECT } from "./support/folder.js";
import { token } from "./support/random.js";

const doctor = { ...library };

const FACTS = ALL_FACTS.slice(0, 6);

test("the loop in the manual: prompt, guard, receipt, reminder and restore", async () => {
  const [, script] = /^```js\n([\s\S]*?)^```/m.exec(readFileSync(`${PROJECT}/docs/library.md`, "utf8"));
  const app = folder({ "loop.mjs": script, "node_modules/memfs-doctor": `-> ${PROJECT}` });
  const { runTurn, undoLastLoss } = await import(pathToFileURL(app.path("loop.mjs")).href);
  const memory = app.at("memory");
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});

  /** All that the model is told in a turn in which it does this. */
  async function turn(act) {
    const heard = {};
    const model = (system, message, write) =>
      Object.assign(heard, message === "Go." ? { system, result: act(write) } : { reminder: message });
    await runTurn(memory.dir, model, "Go.");
    return heard;
  }
  const writing = (text) => turn((write) => write("profile.md", text));

  expect(await writing(list(FACTS))).toEqual({ system: expect.not.stringMatching(/commit/i), result: "Saved." });
  expect(await writing(token())).toEqual({
    system: expect.stringMatching(/4,000[\s\S]*Lisbon/),
    result: expect.stringContaining("GitHub token"),
  });
  expect((await writing("- Likes tea.\n")).result).toMatch(
    /Nothing was (changed|saved)[\s\S]*Lisbon|Lisbon[\s\S]*again/i,
  );
  const kept = FACTS.toSpliced(2, 1);
  expect(await writing(list(kept))).toEqual({
    system: expect.any(String),
    result: expect.stringMatching(/^Saved[\s\S]*ninety/),
  });

  const wipe = () => turn(() => void memory.write({ "profile.md": "" }));
  const { reminder } = await wipe();
  expect(
    memory.sh(
      reminder
        .split("\n")
        .at(-1)
        .replace(/^memfs-doctor/, BIN),
    ).status,
  ).toBe(0);
  expect(memory.read("profile.md")).toBe(list(kept));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("profile.md lost text"));
  await turn(() => {});
  await wipe();
  undoLastLoss(memory.dir);
  expect(memory.read("profile.md")).toBe(list(kept));
});

test("an empty folder needs no layout, and a folder without git hears of no commit", () => {
  const memory = folder();
  expect([doctor.prompt(memory.dir), doctor.remind(memory.dir).text]).toEqual([
    expect.stringContaining("password"),
    "",
  ]);
  memory.write({ "notes.md": "Tea.\n" });
  expect([doctor.prompt(memory.dir), doctor.remind(memory.dir).text]).toEqual([
    expect.stringContaining("password"),
    "",
  ]);
  expect(doctor.prompt(folder(HEALTHY).dir)).not.toMatch(/until you commit/);
});

test("every function takes a layout of one's own", async () => {
  const layout = doctor.defineLayout({ name: "mine", prompt: { has: (path) => path === "a.md", caps: { file: 50 } } });
  const { dir } = folder({ "a.md": list(FACTS) });
  const options = { layout, dryRun: true };
  for (const name of ["check", "health", "context", "report"])
    expect((await doctor[name](dir, options)).layout, name).toBe("mine");
  for (const name of ["remind", "log", "restore", "fix", "split", "redact", "baseline"])
    doctor[name](dir, { layout, to: folder().path("secrets.env") });
  const target = folder().dir;
  doctor.move(dir, { to: target, layout });
  await doctor.init(target, { layout });
  expect(doctor.check(target).layout).toBe("plain");
});
