// Tells our scripts from what a person or another tool has put in our hooks folder, or added to one of ours.
import { digest } from "../util/digest.js";

export const SIGNATURE = "# Written by `memfs-doctor install`, and removed by `memfs-doctor uninstall`.";

const LAST_LINE = /^# End of memfs-doctor's part \((\w+)\)\.\n/m;

/** How the scripts of version 0.1 ended, which had no such line. */
const OLD_ENDING = /^(?:\[ ! -x "\$next" \] \|\| exec "\$next" "\$@"| {2}guard\nfi|guard)\n/m;

export function script(...parts: string[]): string {
  const text = `#!/bin/sh\n${SIGNATURE}\nhere=\${0%/*}\n${parts.join("")}`;
  return `${text}# End of memfs-doctor's part (${digest(text)}).\n`;
}

interface ScriptParts {
  /** Whether our part is as we wrote it. Absent if the script is not ours. */
  ours?: "intact" | "edited" | "old";
  /** The lines after our part. */
  added: string;
}

export function readScript(text: string): ScriptParts {
  if (text.split("\n", 20).every((line) => line !== SIGNATURE)) return { added: "" };
  const end = LAST_LINE.exec(text) ?? OLD_ENDING.exec(text);
  if (!end) return { ours: "edited", added: "" };
  const isIntact = end[1] === digest(text.slice(0, end.index));
  return { ours: end[1] ? (isIntact ? "intact" : "edited") : "old", added: text.slice(end.index + end[0].length) };
}
