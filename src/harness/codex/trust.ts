// Codex runs a hook only while config.toml holds the hash that the person approved for its position.

import { join } from "node:path";
import type { Liveness } from "../../install/runtime.js";
import { orNothing } from "../../util/errors.js";
import { crypto, toml } from "../../util/lazy.js";
import { realPath } from "../../util/real-path.js";
import { readText } from "../folders.js";
import { disabled, type HookEntry, untrusted } from "../harness.js";
import { recordIn, valueAt } from "../values.js";

const DEFAULT_TIMEOUT = 600;

const labelOf = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex hashes this JSON, with its keys in alphabetical order. */
function hashOf({ event, matcher, hook }: HookEntry): string {
  const { async = false, command, statusMessage, timeout = DEFAULT_TIMEOUT, type } = hook;
  const identity = { event_name: labelOf(event), hooks: [{ async, command, statusMessage, timeout, type }], matcher };
  return `sha256:${crypto().createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`;
}

export function obstacleIn(home: string, entry: HookEntry): Liveness | undefined {
  const file = join(home, "config.toml");
  const config = orNothing(() => toml().parse(readText(file)));
  if (!config) return disabled(`${file} is not valid TOML`);
  const feature = ["hooks", "codex_hooks"].find((name) => valueAt(config, "features", name) === false);
  if (feature) return disabled(`features.${feature} is false in ${file}`);

  const stateOf = (folder: string): unknown =>
    valueAt(
      config,
      "hooks",
      "state",
      [join(folder, "hooks.json"), labelOf(entry.event), entry.group, entry.index].join(":"),
    );
  const { enabled, trusted_hash: trusted } = recordIn(stateOf(home) ?? stateOf(realPath(home)));
  if (enabled === false) return disabled("it is turned off in Codex: start codex and turn it on under /hooks");
  if (trusted === hashOf(entry)) return undefined;
  const why = trusted ? "it has changed since you trusted it" : "Codex skips it until you trust it";
  return untrusted(`${why}: start codex and review its hooks`);
}
