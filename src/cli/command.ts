import { foldersBeside, isProject, projectMemory } from "../api/find-memory.js";
import { isMemoryFolder } from "../api/targets.js";
import { HARNESS_NAMES } from "../harness/harnesses.js";
import { memoriesOfProject } from "../harness/memories.js";
import { LAYOUT_NAMES, type LayoutName } from "../layouts/index.js";
import { unique } from "../util/collections.js";
import { commandLine } from "../util/shell.js";
import { printable } from "../util/text.js";
import { errorText } from "./terminal.js";

interface Option {
  type: "string" | "boolean";
  describe: string;
  choices?: readonly string[];
}

type Options = Record<string, Option>;

type ValueOf<O extends Option> = O extends { choices: readonly (infer Choice)[] }
  ? Choice
  : O["type"] extends "boolean"
    ? boolean
    : string;

export type ExitCode = 0 | 1 | 2;

/** A command as data, so that it can be run with or without loading yargs. */
export interface Subcommand<O extends Options = Options> {
  name: string;
  /** In yargs's notation. */
  operand: "[dir]" | "[dir..]" | "[rule]";
  describe: string;
  options: O;
  examples: [commandLine: string, describe: string][];
  run(operands: string[], values: { [Name in keyof O]?: ValueOf<O[Name]> }): ExitCode | Promise<ExitCode>;
}

export const defineCommand = <const O extends Options>(command: Subcommand<O>): Subcommand =>
  command as unknown as Subcommand;

export const layoutOption = {
  type: "string",
  choices: LAYOUT_NAMES as readonly LayoutName[],
  describe: "Use this layout instead of detecting one",
} as const;

export const formatOption = {
  type: "string",
  choices: ["text", "json"],
  describe: "Output format (default: text)",
} as const;

export const harnessOption = (describe: string) => ({ type: "string", choices: HARNESS_NAMES, describe }) as const;

export const harnessesOption = (describe: string) =>
  ({ type: "string", choices: [...HARNESS_NAMES, "all"], describe }) as const;

/** The folder that the user named, in an argument or in the environment. */
export const namedDir = (operand: string | undefined): string | undefined =>
  operand ?? (process.env.MEMORY_DIR || undefined);

/** Without one, this folder or, in a project, that project's memory. */
export function dirFrom(operand: string | undefined, layout?: string): string {
  const named = namedDir(operand);
  const found = named === undefined ? projectMemory(".", layout) : undefined;
  if (found) process.stderr.write(`memfs-doctor: this project's memory is ${errorText(found)}\n`);
  return named ?? found ?? ".";
}

/** Whether a command that names nothing is about the project around it, and so about all that its agents load. */
export const isAboutProject = (operand: string | undefined, layout?: string): boolean =>
  namedDir(operand) === undefined && !layout && !isMemoryFolder(".") && (isProject(".") || !!projectMemory("."));

/** The same, and in a project also its other memories and the folders of its instruction files. */
export function dirsFrom(operand: string | undefined, layout?: string): string[] {
  const dir = dirFrom(operand, layout);
  if (!isAboutProject(operand, layout)) return [dir];
  const others = [...memoriesOfProject(".").map((each) => each.dir), ...foldersBeside(".")];
  return dir === "." && others.length > 0 ? others : unique([dir, ...others]);
}

/** A command line to suggest, for the same memory and layout as this run. */
export function suggestion(command: string, operand: string | undefined, layout?: string): string {
  const dir = operand ? [operand.replace(/^-/, "./-")] : [];
  return printable(commandLine(["memfs-doctor", command, ...(layout ? ["--layout", layout] : []), ...dir]));
}
