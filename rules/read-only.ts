import { readLimits } from "../src/config/limits.js";
import { LETTA_LAYOUTS } from "../src/layouts/index.js";
import { altersReadOnly, isFrozen } from "../src/memory/fields.js";
import { defineRule, note, type Review } from "../src/memory/rule.js";
import { listed, shown } from "../src/util/text.js";

/** What a change did against v1's `read_only` key. Like Letta, this lets such a file be moved or deleted. */
function keyViolation({ change }: Review, path: string): string | undefined {
  const { before, after } = change;
  const document = after.document(path);
  if (!document || !after.layout.fields?.optional.includes("read_only")) return undefined;
  const earlier = before.document(change.originOf(path));
  const moved = earlier && earlier.path !== path && earlier.bytes.equals(document.bytes);
  if (moved) return undefined;
  if (isFrozen(after.layout, earlier)) return "has read_only: true, and was changed";
  const altered = altersReadOnly(after.layout, earlier, document);
  return altered ? "has its read_only key added, changed or removed, which only the person may do" : undefined;
}

const limits = { ".memfs.config.json": '{ "version": 1, "readOnlyFiles": ["policy.md"] }\n' };
const policy = { ...limits, "policy.md": note("policy", "House rules", "Never push to main.") };

export default defineRule({
  id: "read-only",
  level: "block",
  layouts: LETTA_LAYOUTS,
  summary: "A protected file is not created, changed or removed.",
  why: "The person protects files with readOnlyFiles in .memfs.config.json or, in v1, with read_only: true.",
  instruction({ layout, limits: { readOnlyFiles = [] } }) {
    const files = readOnlyFiles.map(shown);
    if (layout.fields?.optional.includes("read_only")) files.push("a file with read_only: true");
    return files.length > 0 ? `Never create, change or remove: ${listed(files, 20)}.` : undefined;
  },
  examples: {
    before: policy,
    bad: { ...limits, "policy.md": note("policy", "House rules", "Never push to main. Or do.") },
    good: policy,
  },

  *review(review) {
    const { change, settingsChange } = review;
    const { before, after } = change;
    if (settingsChange === "warn" && before.paths.length === 0) return;
    // Over several commits, a file may have been written first and protected afterwards.
    const earlierLimits = settingsChange === "warn" ? readLimits(before.tree, after.layout, undefined) : after.limits;
    for (const path of change.touched) {
      const verb = before.has(path) ? (after.has(path) ? "changed" : "removed") : "created";
      const isProtected = after.limits.isReadOnly(path) && earlierLimits.isReadOnly(path);
      const violation = isProtected ? `is read-only, and was ${verb}` : keyViolation(review, path);
      if (!violation) continue;
      const hint = before.has(path)
        ? `Put what you learned in another note, then run: ${change.restoreCommand([path])}`
        : isProtected
          ? "Move it to a path that is not protected"
          : "Delete the read_only line";
      yield { path, message: `${shown(path)} ${violation}`, hint };
    }
  },
});
