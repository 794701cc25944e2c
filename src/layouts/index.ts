import { claude, qwen } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { hermes } from "./hermes.js";
import { instructions, userInstructions } from "./instructions.js";
import { letta, lettaShared, lettaV1 } from "./letta.js";
import { claw, openclaw } from "./openclaw.js";
import { plain } from "./plain.js";

/** Where the evidence for two is equally strong, the earlier wins. */
export const LAYOUTS = [
  letta,
  lettaV1,
  lettaShared,
  codex,
  hermes,
  openclaw,
  claw,
  claude,
  gemini,
  qwen,
  plain,
  instructions,
  userInstructions,
] as const;

export type LayoutName = (typeof LAYOUTS)[number]["name"];

export const LAYOUT_NAMES: LayoutName[] = LAYOUTS.map(({ name }) => name);

/** The command and the git hook cannot be handed a layout of the caller's own, and take its notes as plain ones. */
export const commandLineName = (layout: LayoutName | { name: string }): LayoutName =>
  LAYOUT_NAMES.find((name) => name === (typeof layout === "string" ? layout : layout.name)) ?? "plain";
