import { defineConfig } from "vitest/config";
import quick from "../../vitest.config.js";

const MINUTES = 60_000;

export default defineConfig({
  ...quick,
  test: {
    ...quick.test,
    include: ["test/slow/**/*.test.js"],
    exclude: [],
    testTimeout: 20 * MINUTES,
    hookTimeout: 20 * MINUTES,
  },
});
