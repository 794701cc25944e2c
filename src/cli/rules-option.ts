import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { CheckOptions } from "../api/check.js";
import { DoctorError, messageOf } from "../util/errors.js";
import { shown } from "../util/text.js";

export const rulesOption = {
  type: "string",
  describe: "Also run the rules that this JavaScript module exports as its default",
} as const;

/** Only the command line can name the file: no code from a memory runs. */
export async function loadRules(file: string | undefined): Promise<CheckOptions["rules"]> {
  if (file === undefined) return undefined;
  const module = await import(pathToFileURL(resolve(file)).href).catch((error: unknown) => {
    throw new DoctorError(`the rules in ${shown(file)} could not be loaded: ${messageOf(error)}`);
  });
  if (!module.default) throw new DoctorError(`${shown(file)} must export a rule, or a list of rules, as its default`);
  return [module.default].flat();
}
