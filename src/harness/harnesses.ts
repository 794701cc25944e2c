import { join } from "node:path";
import { claudeHome, claudeMemoryFor, codexHome, geminiHome, geminiMemoryFor } from "./homes.js";

export const HARNESS_NAMES = ["letta", "claude", "codex", "gemini"] as const;

export type HarnessName = (typeof HARNESS_NAMES)[number];

export interface Harness {
  title: string;
  /** Its names for the start and the end of a turn. */
  events: { start: string; end: string };
  /** For a harness that runs command hooks: where they are set, and ten seconds in its unit. */
  settings?: { file(): string; timeout: number; allowsComments?: boolean };
  /** The memory that it uses in a working folder. */
  memoryFor?(cwd: string): string | undefined;
}

export const HARNESSES: Record<HarnessName, Harness> = {
  // Letta has no command hooks that reach the model. Our mod speaks the same protocol on its behalf.
  letta: { title: "Letta Code", events: { start: "turn_start", end: "turn_end" } },
  claude: {
    title: "Claude Code",
    events: { start: "UserPromptSubmit", end: "Stop" },
    settings: { file: () => join(claudeHome(), "settings.json"), timeout: 10 },
    memoryFor: claudeMemoryFor,
  },
  codex: {
    title: "Codex",
    events: { start: "UserPromptSubmit", end: "Stop" },
    settings: { file: () => join(codexHome(), "hooks.json"), timeout: 10 },
  },
  gemini: {
    title: "Gemini CLI",
    events: { start: "BeforeAgent", end: "AfterAgent" },
    settings: { file: () => join(geminiHome(), "settings.json"), timeout: 10_000, allowsComments: true },
    memoryFor: geminiMemoryFor,
  },
};
