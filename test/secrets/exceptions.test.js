import { afterEach, describe, expect, test, vi } from "vitest";
import { exceptions } from "../../src/secrets/exceptions.js";
import { findSecrets } from "../../src/secrets/scan.js";
import { fakes } from "./fakes.js";

const { lines } = vi.hoisted(() => ({ lines: [] }));
vi.mock("node:fs", async (original) => ({ ...(await original()), writeSync: (_, line) => lines.push(line) }));
afterEach(() => vi.unstubAllEnvs());

function debugOutput(text, path) {
  vi.stubEnv("MEMFS_DOCTOR_DEBUG", "1");
  lines.length = 0;
  return { secrets: findSecrets(text, path), output: lines.join("") };
}

const entries = new Map(Object.values(exceptions()).flatMap((list) => list.map((entry) => [entry.name, entry])));

describe.each([...entries])("%s", (name, { reason, examples }) => {
  test("has a reason and an example", () => {
    expect(reason).toMatch(/\w.*\.$/);
    expect(examples).not.toEqual([]);
  });

  test.each(examples)("lets off %j", (example) => {
    for (const seed of [1, 2, 3]) {
      const { secrets, output } = debugOutput(fakes(seed).fill(example).text);
      expect(secrets).toEqual([]);
      expect(output).toContain(`let off as "${name}"`);
    }
  });
});

test("the debug output gives the place and the verdict, and never the value", () => {
  const { text } = fakes(1).fill("# Keys\n\nPublic key: ‹base64›\nPrivate key: ⟦base64⟧\n");
  expect(debugOutput(text, "ops/keys.md").output).toBe(
    'memfs-doctor debug: secrets: ops/keys.md:3: key or token let off as "a public key"\n' +
      "memfs-doctor debug: secrets: ops/keys.md:4: key or token reported\n",
  );
});

test("the debug output leaves out a path that holds a secret", () => {
  const { text, secrets } = fakes(1).fill("⟦github⟧");
  const { output } = debugOutput(text, `notes/${secrets[0]}.md`);
  expect(output).toContain("GitHub token reported");
  expect(output).not.toContain(secrets[0]);
});
