import {
  altersReadOnly,
  defineRule,
  fieldContractOf,
  isFrozen,
  listed,
  note,
  type Review,
  shown,
} from "../src/rule-api.js";

/** What a change did against v1's `read_only` key. Like Letta, this lets such a file be moved or deleted. */
function keyViolation({ change }: Review, path: string): string | undefined {
  const { before, after } = change;
  const document = after.document(path);
  if (!document || !fieldContractOf(after.layout)?.optional.includes("read_only")) return undefined;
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
  topic: "protected",
  summary: "A protected file is not created, changed or removed.",
  why: "The person protects files with readOnly in .memfs-doctor.json, with readOnlyFiles in .memfs.config.json or, in Letta v1, with read_only: true.",
  instruction({ layout, limits: { readOnlyFiles = [] } }) {
    const files = readOnlyFiles.map(shown);
    if (fieldContractOf(layout)?.optional.includes("read_only")) files.push("a file with read_only: true");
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
    const { limits } = settingsChange === "warn" ? before : after;
    for (const path of change.touched) {
      const verb = before.has(path) ? (after.has(path) ? "changed" : "removed") : "created";
      const isProtected = limits.isReadOnly(path);
      const violation = isProtected ? `is read-only, and was ${verb}` : keyViolation(review, path);
      if (!violation) continue;
      const hint = before.has(path)
        ? `Put what you learned in another note, then run: ${change.restoreCommand([path])}`
        : isProtected
          ? "Move it to a path that is not protected"
          : "Delete the read_only line";
      const beforeWrite =
        isProtected || isFrozen(after.layout, before.document(path))
          ? `${shown(path)} is read-only. Put what you learned in another note, or ask the person to make the change`
          : `only the person may add, change or remove the read_only line of ${shown(path)}. Leave that line as it was`;
      yield { path, message: `${shown(path)} ${violation}`, hint, beforeWrite, global: true };
    }
  },
});
