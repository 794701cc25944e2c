// What runs inside Letta Code, whose command hooks never reach the model. One mod serves every agent.
import type { Answer, Doctor } from "../harness.js";

interface Conversation {
  agentId: string;
  conversationId: string;
}

interface Context {
  memfs?: { memoryDir?: string | null };
}

interface ToolCall extends Conversation {
  toolCallId?: string | null;
  toolName: string;
  args: unknown;
  cwd: string;
  phase: "approval" | "execution";
}

type Handler<Event> = (event: Event, context: Context) => Promise<object | undefined>;

interface Letta {
  capabilities: { events: { turns?: boolean }; ui?: { panels?: boolean } };
  events: { on(name: string, handler: Handler<Conversation & { input: unknown[] }>): () => void };
  permissions?: { register(permission: { id: string; description: string; check: Handler<ToolCall> }): () => void };
  ui?: { notify?(message: string): void };
}

const sessionOf = ({ agentId, conversationId }: Conversation): string => `${agentId}/${conversationId}`;

/** Gives the text for the model. Only the terminal shows a notification, so elsewhere a notice goes to stderr. */
function heard(letta: Letta, { reason, context, notice }: Answer): string | undefined {
  if (notice) letta.ui?.notify?.(notice);
  if (notice && !letta.capabilities.ui?.panels) console.error(notice);
  return reason ?? context;
}

function startReminder(letta: Letta, doctor: Doctor): (() => void)[] {
  const continuing = new Set<string>();

  async function ask(name: string, event: Conversation, { memfs }: Context): Promise<string> {
    if (!memfs?.memoryDir) return "";
    const text = heard(letta, await doctor.remind(name, memfs.memoryDir, { session_id: sessionOf(event) }));
    return text ? `<system-reminder>\n${text}\n</system-reminder>` : "";
  }

  return [
    letta.events.on("turn_start", async (event, context) => {
      // A continuation starts a turn too, and already holds the reminder.
      if (continuing.delete(sessionOf(event))) return undefined;
      const content = await ask("turn_start", event, context);
      return content ? { input: [{ role: "user", content }, ...event.input] } : undefined;
    }),
    letta.events.on("turn_end", async (event, context) => {
      const text = await ask("turn_end", event, context);
      if (!text) return undefined;
      continuing.add(sessionOf(event));
      return { continue: text };
    }),
  ];
}

function startGuard(letta: Letta, doctor: Doctor): (() => void) | undefined {
  // Letta asks twice about a call that passes, which would make the repeat of a refused rewrite look new.
  const approved = new Set<string>();
  return letta.permissions?.register({
    id: "memfs-doctor",
    description: "Refuses a write that would damage the agent's memory.",
    async check(event, { memfs }) {
      const { toolCallId, toolName, args, cwd, phase } = event;
      if (!memfs?.memoryDir || (phase === "execution" && approved.delete(toolCallId ?? ""))) return undefined;
      const call = { session_id: sessionOf(event), cwd, tool_name: toolName, tool_input: args };
      const reason = heard(letta, await doctor.guard(memfs.memoryDir, call));
      if (reason) return { decision: "deny", reason };
      if (phase === "approval" && toolCallId) approved.add(toolCallId);
      return undefined;
    },
  });
}

export function activate(letta: Letta, doctor: Doctor): () => void {
  const stops = [...(letta.capabilities.events.turns ? startReminder(letta, doctor) : []), startGuard(letta, doctor)];
  return () => {
    for (const stop of stops) stop?.();
  };
}
