import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { BUILD: JSON.stringify({ version: "0.0.0", id: "source" }) },
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/slow/**"],
    globalSetup: "test/support/build.js",
    setupFiles: "test/support/isolate.js",
    testTimeout: 120_000,
  },
});
