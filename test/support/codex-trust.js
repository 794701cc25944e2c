import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The tables that Codex adds to config.toml when a person trusts every hook in this file. */
export function codexTrustFor(file) {
  const tables = Object.entries(JSON.parse(readFileSync(file, "utf8")).hooks).flatMap(([event, groups]) =>
    groups.map(({ matcher, hooks: [{ command, timeout, type }] }, index) => {
      const label = event
        .split(/(?=[A-Z])/)
        .join("_")
        .toLowerCase();
      const identity = { event_name: label, hooks: [{ async: false, command, timeout, type }], matcher };
      const hash = createHash("sha256").update(JSON.stringify(identity)).digest("hex");
      return `[hooks.state."${file}:${label}:${index}:0"]\ntrusted_hash = "sha256:${hash}"\n`;
    }),
  );
  return tables.join("\n");
}
