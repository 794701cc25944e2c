import { digest } from "../util/digest.js";
import { readState, writeState } from "../util/state.js";
import { statePath } from "./indexed.js";

const FORMAT = "refusals-1";
const MAX_KEPT = 50;

/** Notes a refusal, and says whether it is the first. One that cannot be noted is not, or it would never end. */
export function isFirstRefusal(dir: string, attempt: unknown): boolean {
  const file = statePath("refusals", dir, undefined);
  const [earlier, key] = [readState<string[]>(file, FORMAT) ?? [], digest(JSON.stringify(attempt))];
  return !earlier.includes(key) && writeState(file, FORMAT, [key, ...earlier].slice(0, MAX_KEPT));
}
