// Apart from git.ts, whose types are published, and so must name no package.
import type { SimpleGit, SimpleGitOptions } from "simple-git";
import { simpleGit } from "../util/lazy.js";
import { gitProgram } from "./git.js";

/** For work that need not be synchronous. Without the permission, simple-git refuses a path with an accent. */
export const gitClient = (baseDir: string, unsafe?: SimpleGitOptions["unsafe"]): SimpleGit =>
  simpleGit().simpleGit({ baseDir, binary: gitProgram(), unsafe: { ...unsafe, allowUnsafeCustomBinary: true } });
