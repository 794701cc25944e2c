import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const inTests = (...patterns) => patterns.map((pattern) => `test/${pattern}.test.js`);

/** These replace a module, which would leak into other files. */
const MOCKING = inTests("remind/state", "secrets/exceptions", "secrets/scan");
/** These start no process of ours, and so need no build. */
const QUICK = inTests("rules/*", "facts/*", "engine", "harness/tools", "split-properties", "migrate-properties");

export const define = {
  BUILD: JSON.stringify({ version: "0.0.0", id: "source" }),
  BUNDLE_FOLDER: JSON.stringify(fileURLToPath(new URL("dist/runtime", import.meta.url))),
};

export const common = {
  setupFiles: "test/support/isolate.js",
  // Most of a test is waiting for git or Node to start, so a core can serve more than one worker.
  maxWorkers: "150%",
  // Loading the source anew for each file would take longer than most files do. Each still gets a home of its own.
  isolate: false,
  testTimeout: 120_000,
};

const project = (name, test) => ({ define: { ...define }, test: { ...common, name, ...test } });

export default defineConfig({
  test: {
    projects: [
      project("quick", { include: QUICK }),
      project("mocking", { include: MOCKING, isolate: true }),
      project("commands", {
        include: inTests("**/*"),
        exclude: ["test/slow/**", ...QUICK, ...MOCKING],
        globalSetup: "test/support/build.js",
      }),
    ],
  },
});
