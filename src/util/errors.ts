import { debug } from "./debug.js";

/** A reason that we could not run, worded for the user. Commands exit 2 with it. */
export class DoctorError extends Error {
  override name = "DoctorError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error)).trim();

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** For a file operation where "there is no such file" is an answer, not a failure. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** For what git may refuse to read, such as a damaged history or another user's repository. A bug is still thrown. */
export function unlessUnreadable<T>(read: () => T, otherwise: (reason: string) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof DoctorError) return otherwise(error.message);
    throw error;
  }
}

/** Only where it arose and of what kind: a message can quote a memory. */
function traceOf(error: unknown): string {
  const { name = "error", stack = "", path = "" } = error instanceof Error ? (error as NodeJS.ErrnoException) : {};
  const own = error instanceof DoctorError ? error.message : `${codeOf(error) ?? ""} ${path}`;
  return [`went on after ${name}: ${own}`, ...(stack.match(/^ +at .*/gm) ?? []).slice(0, 4)].join("\n");
}

/** For what must go on whatever fails, such as a read of a harness's folder. The debug switch shows what did. */
export function orNothing<T>(job: () => T, onFailure?: (error: unknown) => void): T | undefined {
  try {
    return job();
  } catch (error) {
    if (codeOf(error) !== "ENOENT") debug(() => traceOf(error));
    onFailure?.(error);
    return undefined;
  }
}
