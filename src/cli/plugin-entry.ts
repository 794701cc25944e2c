// What a harness's plugin loads. The checks run in a process of their own, so they cannot hold up or crash the harness.
import { type ExecFileException, execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { eventIn } from "../harness/event.js";
import type { Answer, Doctor } from "../harness/harness.js";
import { harnessNamed } from "../harness/harnesses.js";
import type { PluginSettings } from "../harness/setup/plugin.js";
import { touchedBy } from "../harness/tool-call.js";
import { textIn, valueAt } from "../harness/values.js";
import { codeOf, orNothing } from "../util/errors.js";
import { noteOutage, takeOutageNotice } from "../util/outages.js";

const TIMEOUT_SECONDS = 10;

/** Not the error's own message, which quotes the process's output, unmasked. */
function causeOf(error: unknown): string {
  const { killed, signal } = error as ExecFileException;
  if (error instanceof SyntaxError) return "gave no readable answer";
  return killed ? `took more than ${TIMEOUT_SECONDS} seconds` : `failed (${signal ?? codeOf(error)})`;
}

async function replyTo(nodes: readonly string[], args: readonly string[], payload: object): Promise<unknown> {
  const node = nodes.find(existsSync) ?? (nodes.at(-1) as string);
  const env = { ...process.env, NODE_OPTIONS: "", NODE_EXTRA_CA_CERTS: "" };
  const options = { env, timeout: TIMEOUT_SECONDS * 1000, killSignal: "SIGKILL", windowsHide: true } as const;
  const output = await new Promise<string>((done, fail) => {
    const child = execFile(node, args, options, (error, stdout) => (error ? fail(error) : done(stdout)));
    // A process that ends before it has read all is reported by its exit.
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
  return JSON.parse(output || "{}");
}

export function activate(api: never, settings: PluginSettings): unknown {
  const harness = harnessNamed(settings.harness);
  if (harness?.hooks.setup.kind !== "plugin") return undefined;

  async function ask(verb: "remind" | "guard", dir: string, payload: object): Promise<Answer> {
    try {
      const reply = await replyTo(settings.nodes, [...settings[verb], dir], payload);
      const [reason, context] = [valueAt(reply, "reason"), valueAt(reply, "hookSpecificOutput", "additionalContext")];
      return { reason: textIn(reason), context: textIn(context), notice: textIn(valueAt(reply, "systemMessage")) };
    } catch (error) {
      noteOutage(dir, verb === "guard" ? "guard" : "reminder", `its program ${causeOf(error)}`);
      return { notice: takeOutageNotice(dir) };
    }
  }

  const doctor: Doctor = {
    remind: (event, dir, fields) => ask("remind", dir, { ...fields, hook_event_name: event }),
    async guard(dir, call) {
      // If this fails, so will the program, which reports it.
      if (orNothing(() => touchedBy(harness, eventIn(harness, call), dir))?.length === 0) return {};
      return ask("guard", dir, { ...call, hook_event_name: harness.hooks.guardEvent });
    },
  };
  return harness.hooks.setup.activate(api, doctor);
}
