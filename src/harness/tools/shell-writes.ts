// The text that a shell line plainly puts into files. What passes through any other program is not known.
import { basename, resolve } from "node:path";
import { appending, type FileWrite } from "./edits.js";
import { patchTool } from "./patch.js";
import type { SimpleCommand } from "./shell-words.js";

const unescaped = (text: string): string => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");

function formatted([format = "", ...values]: string[]): string {
  const rest = [...values];
  const round = (): string => unescaped(format).replace(/%[-\d.]*[sbqd]/g, () => rest.shift() ?? "");
  let text = round();
  while (rest.length > 0 && rest.length < values.length) text += round();
  return text;
}

const operandsOf = ({ words }: SimpleCommand): string[] =>
  words.slice(1).filter((word) => !/^-(-?[a-zA-Z]*)$/.test(word));

const inputOf = ({ input = "" }: SimpleCommand): string => (typeof input === "string" ? input : piped(input));

const piped = (command: SimpleCommand): string => (command.output ? "" : printed(command));

function printed(command: SimpleCommand): string {
  const { group, words } = command;
  const isLast = (each: SimpleCommand): boolean =>
    !group?.some((other) => other.input === each || other.group?.includes(each));
  if (group) return group.filter(isLast).map(piped).join("");
  const program = basename(words[0] ?? "");
  if (program === "echo") return `${unescaped(operandsOf(command).join(" "))}\n`;
  if (program === "printf") return formatted(words.slice(words[1] === "--" ? 2 : 1));
  return program === "cat" || program === "tee" ? inputOf(command) : "";
}

export function shellWrites(commands: readonly SimpleCommand[]): FileWrite[] {
  return commands.flatMap((command) => {
    const { words, output, cwd } = command;
    const program = basename(words[0] ?? "");
    const appends = words.includes("-a") || words.includes("--append");
    const teed = program === "tee" ? operandsOf(command).map((path) => ({ path, appends })) : [];
    const text = output || teed.length > 0 ? printed(command) : "";
    const writes: FileWrite[] = (text ? [...teed, ...(output ? [output] : [])] : []).map(({ path, appends }) => ({
      path,
      apply: appends ? appending(text) : () => text,
    }));
    // Codex applies a patch that comes through its shell.
    if (program === "apply_patch") writes.push(...patchTool({ input: words[1] ?? inputOf(command) }));
    return writes.map((write) => ({ ...write, path: resolve(cwd, write.path) }));
  });
}
