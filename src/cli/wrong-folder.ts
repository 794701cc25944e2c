// What to run instead, when a command was not given a memory's folder.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { deletedMemories, holderOf, projectMemory } from "../api/find-memory.js";
import { NotAMemory, SETTINGS_FILES } from "../config/config.js";
import { DoctorError, unlessMissing } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { commandLine } from "../util/shell.js";
import { listed, shown } from "../util/text.js";
import { namedDir, type Subcommand } from "./command.js";

type Values = Record<string, unknown>;

function option(name: string, value: unknown): string[] {
  if (typeof value !== "string") return value ? [`--${name}`] : [];
  return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
}

/** The line keeps the other options, so that a dry run stays one. */
function noteForFolder({ name, options }: Subcommand, operand: string, values: Values): string | undefined {
  if (!options.path || unlessMissing(() => statSync(operand))?.isDirectory()) return undefined;
  const here = namedDir(undefined) ?? projectMemory(".") ?? ".";
  const note = isMarkdown(operand) ? operand : `${operand}.md`;
  if (note !== operand && !existsSync(join(here, note))) return undefined;
  const { dir, path = note } = holderOf(note) ?? {};
  const rest = Object.entries({ ...values, path }).flatMap(([key, value]) => option(key, value));
  const line = commandLine(["memfs-doctor", name, ...(dir ? [dir] : []), ...rest]);
  return `${shown(operand)} is not a memory's folder. To name one note, run: ${line}`;
}

function howToRestore(): string | undefined {
  const gone = deletedMemories();
  // With settings here, this folder is meant, and the error says what is wrong with them.
  if (gone.length === 0 || SETTINGS_FILES.some((file) => existsSync(file))) return undefined;
  const lines = gone.map((dir) => commandLine(["memfs-doctor", "restore", dir]));
  return gone.length === 1
    ? `this folder is no memory, but the memory ${shown(gone[0] as string)} was deleted. To bring it back, run: ${lines[0]}`
    : `this folder is no memory, but ${gone.length} memories were deleted. To bring one back, run its line: ${listed(lines)}`;
}

/** The error, or one that says what the person is likely to have meant. */
export function withAdvice(error: unknown, command: Subcommand, [operand]: string[], values: Values): unknown {
  if (!(error instanceof DoctorError)) return error;
  const isLost = error instanceof NotAMemory && namedDir(operand) === undefined;
  const advice = operand ? noteForFolder(command, operand, values) : isLost && howToRestore();
  return advice ? new DoctorError(advice) : error;
}
