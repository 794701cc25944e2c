import { defineLayout } from "./layout.js";
import { policyOf, V2_FORMAT } from "./letta-common.js";

export default defineLayout({
  ...V2_FORMAT,
  name: "letta-shared",
  title: "Letta shared memory",
  evidence: { declared: (signs) => policyOf(signs) === "shared-memory" },
  prompt: { has: () => false },
  limits: () => ({}),
});
