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

/** For what must go on whatever fails, such as a read of a harness's folder or of the journal. */
export function orNothing<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}
