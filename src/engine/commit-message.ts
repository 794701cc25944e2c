import { Memory } from "../memory/memory.js";
import { rulesOf } from "../memory/rule.js";
import { memoryTree } from "../tree/tree.js";
import { mergeSpans } from "../util/text.js";
import { type Detection, detectionsOf } from "./detection.js";
import type { KnownSecrets } from "./known-secrets.js";

/** Stands for the message where a finding needs a path. Git keeps it in a file of this name. */
export const MESSAGE_PATH = "COMMIT_EDITMSG";

/** The secrets in the message of a commit or a tag. `known` are values that may not look like one there. */
export function secretsInMessage(
  { config }: Memory,
  text: string,
  known?: KnownSecrets,
  what = "the commit message",
): Detection[] {
  const memory = new Memory(memoryTree({ [MESSAGE_PATH]: text }), config);
  const recognised = memory.document(MESSAGE_PATH)?.secrets ?? [];
  const quoted = known?.spansIn(text).map((span) => ({ ...span, kind: "from a note" })) ?? [];
  const problems = mergeSpans([...recognised, ...quoted])
    .filter(({ start, end }) => !config.settings.notSecrets.includes(text.slice(start, end)))
    .map(({ kind, start, end }) => ({
      path: MESSAGE_PATH,
      start,
      end,
      message: `${what} holds a secret (${kind})`,
      hint: "Write the message without it",
      global: true,
    }));
  const rules = rulesOf(memory).filter(({ rule }) => rule.topic === "secret");
  return rules.slice(0, 1).flatMap((active) => detectionsOf(memory, active, problems));
}
