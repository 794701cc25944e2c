import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  define: {
    BUILD: JSON.stringify({ version: "0.0.0", id: "source" }),
    BUNDLE_FOLDER: JSON.stringify(fileURLToPath(new URL("dist/runtime", import.meta.url))),
  },
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/slow/**"],
    globalSetup: "test/support/build.js",
    setupFiles: "test/support/isolate.js",
    // Most of a test is waiting for git or Node to start, so every core can have a worker.
    maxWorkers: "100%",
    // Loading the source anew for each file would take longer than most files do. Each still gets a home of its own.
    isolate: false,
    testTimeout: 120_000,
  },
});
