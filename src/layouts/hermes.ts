import { INDEX } from "../util/paths.js";
import { defineLayout, UNENFORCED } from "./layout.js";
import type { Signs } from "./signs.js";

const FILES = [INDEX, "USER.md"];

/** A line that holds only this parts two entries. */
const SEPARATOR = /^§[ \t]*$/m;

const recognised = ({ has, document }: Signs): boolean =>
  FILES.some((path) => has(`${path}.lock`) || SEPARATOR.test(document(path)?.text ?? ""));

export const hermes = defineLayout({
  name: "hermes",
  title: "Hermes Agent memory",
  evidence: { harness: "hermes", place: /\/(\.|AppData\/Local\/)hermes\/(profiles\/[^/]+\/)?memories$/, recognised },
  takesEffect: "write",
  ownedByHarness: true,
  prompt: { has: (path) => FILES.includes(path), caps: { byPath: { [INDEX]: 2200, "USER.md": 1375 } } },
  links: { citesProject: true },
  levels: UNENFORCED,
});
