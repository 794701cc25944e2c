// What runs inside OpenClaw. One plugin serves every workspace.

import { orNothing } from "../../util/errors.js";
import type { Answer, Caller, Doctor } from "../harness.js";

interface Context {
  agentId?: string;
  sessionId?: string;
  sessionKey?: string;
  runId?: string;
  /** Only at the start and the end of a run. */
  trigger?: string;
  workspaceDir?: string;
}

type Handler<Event> = (event: Event, context: Context) => Promise<object | undefined>;

interface OpenClaw {
  config: unknown;
  logger?: { warn?(message: string): void };
  runtime: { agent: { resolveAgentWorkspaceDir(config: unknown, agentId: string | undefined): string } };
  on(name: string, handler: Handler<{ toolName: string; params: unknown }>, options?: { matcher: string[] }): void;
  registerAgentToolResultMiddleware(handler: Handler<{ result: { content: unknown[] } }>, options: object): void;
}

const TOOLS = ["write", "edit", "apply_patch", "exec"];

/** With a ChatGPT subscription, the agent usually runs on Codex. */
export const RUNTIMES = ["openclaw", "codex"];

const INTERNAL_SESSION = ":internal-session-effects:";
const MAX_RUNS = 200;

/** What started each run. OpenClaw may register the plugin once for its hooks and again for its middleware. */
const triggers = new Map<string | undefined, string>();

export function activatePlugin(api: OpenClaw, doctor: Doctor): void {
  // A handler that throws would block the tool.
  const workspaceOf = ({ workspaceDir, agentId }: Context): string | undefined =>
    workspaceDir ?? orNothing(() => api.runtime.agent.resolveAgentWorkspaceDir(api.config, agentId));
  const continuing = new Set<string | undefined>();

  function callerOf({ sessionId = "", sessionKey = "", runId, trigger }: Context): Caller {
    // No event says that the flush's run is over.
    if (trigger && triggers.set(runId, trigger).size > MAX_RUNS) triggers.delete(triggers.keys().next().value);
    // Where the config keeps the start of a run from us, only the session's name is left to go by.
    const isFlush = triggers.has(runId) ? triggers.get(runId) === "memory" : sessionKey.includes(INTERNAL_SESSION);
    return { session_id: sessionId, turn_id: runId, writer: isFlush ? "flush" : undefined };
  }

  function heard({ reason, context, notice }: Answer): string | undefined {
    if (notice) api.logger?.warn?.(notice);
    return reason ?? context;
  }

  async function ask(event: string, context: Context): Promise<string | undefined> {
    const dir = workspaceOf(context);
    return dir && heard(await doctor.remind(event, dir, callerOf(context)));
  }

  api.on("before_prompt_build", async (_event, context) => {
    // A continuation builds a prompt too, and already holds the reminder.
    if (continuing.has(context.runId)) return undefined;
    const prependContext = await ask("before_prompt_build", context);
    return prependContext ? { prependContext } : undefined;
  });
  api.on("before_agent_finalize", async (_event, context) => {
    const reason = await ask("before_agent_finalize", context);
    if (!reason) return undefined;
    continuing.add(context.runId);
    return { action: "revise", reason };
  });
  api.on("agent_end", async (_event, { runId }) => void continuing.delete(runId));

  // OpenClaw drops a continuation once a turn has written or run anything, so those tools' results carry the reminder.
  api.registerAgentToolResultMiddleware(
    async ({ result }, context) => {
      const text = await ask("tool_result", context);
      return text ? { result: { ...result, content: [...result.content, { type: "text", text }] } } : undefined;
    },
    { runtimes: RUNTIMES, matcher: TOOLS },
  );

  api.on(
    "before_tool_call",
    async ({ toolName, params }, context) => {
      const cwd = workspaceOf(context);
      const call = { ...callerOf(context), tool_name: toolName, tool_input: params };
      const blockReason = cwd && heard(await doctor.guard(cwd, { ...call, cwd }));
      return blockReason ? { block: true, blockReason } : undefined;
    },
    { matcher: TOOLS },
  );
}
