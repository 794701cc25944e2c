import { type Masked, mask } from "../engine/mask.js";
import { DoctorError, messageOf } from "../util/errors.js";

/** What `install` or `uninstall` did. */
export interface SetupResult {
  changed: boolean;
  /** A sentence for each step, and for whatever the person must still do. */
  messages: Masked[];
  /** Set if one of several harnesses had to be left as it was. */
  failed?: boolean;
}

export const said = (changed: boolean, ...messages: (string | false | undefined)[]): SetupResult => ({
  changed,
  messages: messages.flatMap((message) => (message ? mask(message, undefined) : [])),
});

export const together = (results: readonly SetupResult[]): SetupResult => ({
  changed: results.some(({ changed }) => changed),
  messages: results.flatMap(({ messages }) => messages),
});

/** One harness whose settings cannot be edited is no reason to leave out the others. */
export function forEachHarness<Harness extends { title: string }>(
  harnesses: readonly Harness[],
  job: (harness: Harness) => SetupResult,
): SetupResult {
  const results = harnesses.map((harness): SetupResult => {
    try {
      return job(harness);
    } catch (error) {
      if (harnesses.length === 1 || !(error instanceof DoctorError)) throw error;
      return { ...said(false, `Left out ${harness.title}: ${messageOf(error)}`), failed: true };
    }
  });
  return { ...together(results), ...(results.some(({ failed }) => failed) && { failed: true }) };
}
