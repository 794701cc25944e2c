import { type Masked, mask } from "../engine/mask.js";

/** What `install` or `uninstall` did. */
export interface SetupResult {
  changed: boolean;
  /** A sentence for each step, and for whatever the person must still do. */
  messages: Masked[];
}

export const said = (changed: boolean, ...messages: (string | false | undefined)[]): SetupResult => ({
  changed,
  messages: messages.flatMap((message) => (message ? mask(message, undefined) : [])),
});

export const together = (results: readonly SetupResult[]): SetupResult => ({
  changed: results.some(({ changed }) => changed),
  messages: results.flatMap(({ messages }) => messages),
});
