import { homedir } from "node:os";
import { join } from "node:path";
import { folderFrom, namesIn, readText } from "./folders.js";
import type { Harness, Place } from "./harness.js";

const LIMIT_KEYS = { "MEMORY.md": "memory_char_limit", "USER.md": "user_char_limit" };

/** Two numbers are all that we need of its YAML, which does not justify loading a parser on every check. */
function placeIn(home: string, name?: string): Place {
  const section = /^memory:.*(?:\r?\n(?:[ \t#].*)?)*/m.exec(readText(join(home, "config.yaml")))?.[0] ?? "";
  const limits = Object.entries(LIMIT_KEYS).flatMap(([file, key]) => {
    const digits = new RegExp(`^[^#\\n]*\\b${key}:[ \\t]*["']?(\\d[\\d_]*)`, "m").exec(section)?.[1];
    return digits ? [[file, Number(digits.replaceAll("_", ""))]] : [];
  });
  return { dir: join(home, "memories"), name, caps: { byPath: Object.fromEntries(limits) } };
}

export const hermes: Harness<"hermes"> = {
  name: "hermes",
  title: "Hermes Agent",
  layout: "hermes",
  places() {
    const home = folderFrom("HERMES_HOME", join(homedir(), ".hermes"));
    const profiles = join(home, "profiles");
    return [placeIn(home), ...namesIn(profiles).map((name) => placeIn(join(profiles, name), name))];
  },
};
