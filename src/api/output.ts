// The compiler's proof that no command gives out unmasked text. It holds types alone, and nothing imports it.
import type { Masked } from "../engine/mask.js";
import type * as commands from "./index.js";

/** `T`, with `Masked` wherever it allows any text. A union of our own words stays as it is. */
type Output<T> = T extends Masked
  ? T
  : T extends string
    ? string extends T
      ? Masked
      : T
    : T extends object
      ? { [Key in keyof T]: Output<T[Key]> }
      : T;

type Returned = { [Name in keyof typeof commands]: Awaited<ReturnType<(typeof commands)[Name]>> };

type Checked<T extends Output<Returned>> = T;

export type CommandResults = Checked<Returned>;
