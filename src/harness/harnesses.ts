import { claude } from "./claude/index.js";
import { codex } from "./codex/index.js";
import { gemini } from "./gemini/index.js";
import type { Harness, Hooks } from "./harness.js";
import { hermes } from "./hermes.js";
import { letta } from "./letta/index.js";
import { openclaw } from "./openclaw/index.js";

export const HARNESSES = { letta, claude, codex, gemini, openclaw, hermes };

export type HarnessName = keyof typeof HARNESSES;

export const ALL_HARNESSES: readonly Harness<HarnessName>[] = Object.values(HARNESSES);

export type HookedHarness = Harness<HarnessName> & { hooks: Hooks };

/** Those that `install --harness` can set up. */
export const HOOKED_HARNESSES = ALL_HARNESSES.filter(
  (harness): harness is HookedHarness => harness.hooks !== undefined,
);

export const HARNESS_NAMES = HOOKED_HARNESSES.map(({ name }) => name);

export const harnessNamed = (name: string | undefined): HookedHarness | undefined =>
  HOOKED_HARNESSES.find((harness) => harness.name === name);
