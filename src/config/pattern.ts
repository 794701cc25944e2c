// Apart from custom-rules.ts, whose types are published, and so must name no package.
import type { RE2JS } from "re2js";
import { oncePerKey } from "../util/collections.js";
import { re2js } from "../util/lazy.js";

/** RE2 never backtracks, so no pattern can hang a commit. */
export const compiled = oncePerKey((pattern: string): RE2JS => re2js().RE2JS.compile(pattern, re2js().RE2JS.MULTILINE));
