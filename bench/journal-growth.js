// How much of the disk a journal takes, in whole blocks, after 1,000 turns on 100 notes of about 2,500 characters.
// Usage: npm run build && node bench/journal-growth.js
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { remind } from "../dist/index.js";
import { seeded } from "../test/support/random.js";
import { isolate } from "./process.js";

const [NOTES, TURNS] = [100, 1000];
const { below, pick, times } = seeded(1);
const WORDS = times(5000, () => times(3 + below(6), () => pick("abcdefghijklmnopqrstuvwxyz")).join(""));
const lines = (count) => times(count, () => `${times(12, () => pick(WORDS)).join(" ")}.\n`).join("");

const onDisk = (dir) =>
  readdirSync(dir, { recursive: true }).reduce((total, path) => total + statSync(join(dir, path)).blocks * 512, 0);

const root = mkdtempSync(join(tmpdir(), "memfs-doctor-growth-"));
try {
  isolate(root);
  const dir = join(root, "memory");
  mkdirSync(dir);
  for (let note = 0; note < NOTES; note++) writeFileSync(join(dir, `${note}.md`), lines(32));
  let peak = 0;
  for (let turn = 0; turn <= TURNS; turn++) {
    remind(dir, { layout: "plain" });
    const size = onDisk(join(process.env.HOME, ".local/share/memfs-doctor/journals"));
    peak = Math.max(peak, size);
    if (turn % 250 === 0)
      console.log(`after ${turn} turns: ${(size / 1e6).toFixed(1)} MB, at most ${(peak / 1e6).toFixed(1)} MB so far`);
    // One turn in ten writes a note anew, and the others add a line.
    (turn % 10 === 9 ? writeFileSync : appendFileSync)(
      join(dir, `${below(NOTES)}.md`),
      lines(turn % 10 === 9 ? 32 : 1),
    );
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
