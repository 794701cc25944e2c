import { claude } from "./claude/index.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import type { Harness } from "./harness.js";
import { hermes } from "./hermes.js";
import { letta } from "./letta/index.js";
import { openclaw } from "./openclaw/index.js";
import { qwen } from "./qwen.js";

const BY_NAME = { letta, claude, codex, gemini, qwen, openclaw, hermes };

export type HarnessName = keyof typeof BY_NAME;

export type KnownHarness = Harness<HarnessName>;

export const HARNESSES: readonly KnownHarness[] = Object.values(BY_NAME);

export const HARNESS_NAMES = HARNESSES.map(({ name }) => name);

export const harnessNamed = (name: string | undefined): KnownHarness | undefined =>
  HARNESSES.find((harness) => harness.name === name);
