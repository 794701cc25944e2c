import { defineConfig } from "vitest/config";
import { common, define } from "../../vitest.config.js";

const MINUTES = 60_000;

export default defineConfig({
  define,
  test: {
    ...common,
    // A real harness keeps a core busy.
    maxWorkers: "100%",
    globalSetup: "test/support/build.js",
    include: ["test/slow/**/*.test.js"],
    testTimeout: 20 * MINUTES,
    hookTimeout: 20 * MINUTES,
  },
});
