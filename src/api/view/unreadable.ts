import { DoctorError } from "../../util/errors.js";

/** A history that git cannot read whole is no reason to say nothing of the rest. */
export function unlessUnreadable<T>(read: () => T, otherwise: (reason: string) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof DoctorError) return otherwise(error.message);
    throw error;
  }
}
