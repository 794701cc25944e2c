import { fstatSync, readFileSync } from "node:fs";

/** Stdin can be read once, and the guard's entry and the program behind it are two bundles. */
const shared = globalThis as { hookInput?: string };

/** What the harness sent. A terminal sends nothing. */
export function hookInput(): string {
  shared.hookInput ??= fstatSync(0).isCharacterDevice() ? "" : readFileSync(0, "utf8");
  return shared.hookInput;
}
