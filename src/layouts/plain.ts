import { defineLayout } from "./layout.js";

/** Any folder of notes. It is never detected, and does not know what is in the prompt. */
export default defineLayout({
  name: "plain",
  title: "plain Markdown notes",
  evidence: {},
  takesEffect: "unknown",
  levels: { encoding: "off", "regular-file": "off" },
});
