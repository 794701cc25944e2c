// What a harness's plugin loads. The checks run in a process of their own, so they cannot hold up or crash the harness.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { eventIn } from "../harness/event.js";
import type { Doctor } from "../harness/harness.js";
import { harnessNamed } from "../harness/harnesses.js";
import type { PluginSettings } from "../harness/setup/plugin.js";
import { touchedBy } from "../harness/tool-call.js";
import { textIn, valueAt } from "../harness/values.js";
import { orNothing } from "../util/errors.js";

const TIMEOUT = 10_000;

/** The reply, or nothing if anything fails. */
function ask(nodes: readonly string[], args: readonly string[], payload: object): Promise<unknown> {
  const node = nodes.find(existsSync) ?? (nodes.at(-1) as string);
  const env = { ...process.env, NODE_OPTIONS: "", NODE_EXTRA_CA_CERTS: "" };
  const options = { env, timeout: TIMEOUT, windowsHide: true };
  return new Promise((done) => {
    const child = execFile(node, args, options, (_error, stdout) => done(orNothing(() => JSON.parse(stdout))));
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  }).catch(() => undefined);
}

export function activate(api: never, settings: PluginSettings): unknown {
  const harness = harnessNamed(settings.harness);
  if (harness?.hooks.setup.kind !== "plugin") return undefined;
  const doctor: Doctor = {
    async remind(event, dir, fields) {
      const reply = await ask(settings.nodes, [...settings.remind, dir], { ...fields, hook_event_name: event });
      const text = valueAt(reply, "reason") ?? valueAt(reply, "hookSpecificOutput", "additionalContext");
      return { text: textIn(text) ?? "", notice: textIn(valueAt(reply, "systemMessage")) };
    },
    async guard(dir, call) {
      if (!orNothing(() => touchedBy(harness, eventIn(call), dir))?.length) return "";
      const payload = { ...call, hook_event_name: harness.hooks.guardEvent };
      return textIn(valueAt(await ask(settings.nodes, [...settings.guard, dir], payload), "reason")) ?? "";
    },
  };
  return harness.hooks.setup.activate(api, doctor);
}
