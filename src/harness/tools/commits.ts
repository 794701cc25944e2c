import { resolve } from "node:path";
import { checkoutOf } from "../folders.js";
import type { SimpleCommand } from "./shell-words.js";

/** A file or folder whose state on the disk goes into a commit. */
interface Addition {
  path: string;
  trackedOnly: boolean;
}

/** A `git commit` in a shell line, with what the line adds before it. */
export interface Commit {
  /** Where git runs. */
  dir: string;
  /** False for a commit that names its paths, and so leaves out what else is staged. */
  staged: boolean;
  additions: Addition[];
  /** The whole line, which holds the message and whatever it writes first. */
  text: string;
}

const GIT_OPTIONS_WITH_VALUE = ["-C", "-c", "--git-dir", "--work-tree"];
const COMMIT_OPTION_WITH_VALUE = /^(-[aeinqsv]*[mFCct]|--(message|file|author|date|fixup|squash|trailer|cleanup))$/;

function parseGit(words: readonly string[], cwd: string): { dir: string; verb: string | undefined; args: string[] } {
  const rest = words.flatMap((word) => /^(--git-dir|--work-tree)=(.*)/s.exec(word)?.slice(1) ?? word);
  let dir = cwd;
  while (rest[0]?.startsWith("-")) {
    const option = rest.shift() as string;
    const value = GIT_OPTIONS_WITH_VALUE.includes(option) ? rest.shift() : undefined;
    if (value && option !== "-c") dir = resolve(dir, value.replace(/\.git\/?$/, ""));
  }
  return { dir, verb: rest[0], args: rest.slice(1) };
}

function parseArguments(args: readonly string[]): { options: string[]; pathspecs: string[] } {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const before = args.slice(0, end).filter((_, index) => !COMMIT_OPTION_WITH_VALUE.test(args[index - 1] ?? ""));
  return {
    options: before.filter((word) => word.startsWith("-")),
    pathspecs: [...before.filter((word) => !word.startsWith("-")), ...args.slice(end + 1)],
  };
}

/** A pattern, or a word that only the shell can work out, stands for all of the folder before it. */
function pathOf(pathspec: string, dir: string): string {
  if (pathspec.startsWith(":(literal)")) return resolve(dir, pathspec.slice(":(literal)".length));
  return pathspec.startsWith(":") ? (checkoutOf(dir) ?? dir) : resolve(dir, pathspec.replace(/[^/]*[*?[{$`].*/s, ""));
}

export function commitsIn(commands: readonly SimpleCommand[], text: string): Commit[] {
  const commits: Commit[] = [];
  const added: Addition[] = [];
  for (const { words, cwd } of commands) {
    const git = words.findIndex((word) => /(^|\/)git(\.exe)?$/.test(word));
    if (git < 0) continue;

    const { dir, verb, args } = parseGit(words.slice(git + 1), cwd);
    const { options, pathspecs } = parseArguments(args);
    const has = (pattern: RegExp): boolean => options.some((option) => pattern.test(option));
    const named = has(/^--pathspec-from-file/) ? [":/"] : pathspecs;
    const additions = (specs: string[], trackedOnly: boolean): Addition[] =>
      specs.map((spec) => ({ path: pathOf(spec, dir), trackedOnly }));
    if (verb === "add") added.push(...additions(named.length > 0 ? named : [":/"], has(/^(-u|--update)$/)));
    if (verb !== "commit" || has(/^--dry-run$/)) continue;
    const staged = named.length === 0 || has(/^(-i|--include)$/);
    const all = additions(has(/^(-[einqsv]*a|--all$)/) ? [":/"] : [], true);
    commits.push({ dir, staged, text, additions: [...(staged ? added : []), ...all, ...additions(named, false)] });
  }
  return commits;
}
