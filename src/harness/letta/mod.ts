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
  events: {
    on(name: "turn_start" | "turn_end", handler: Handler<Conversation & { input: unknown[] }>): () => void;
    on(name: "tool_end", handler: Handler<ToolCall & { status: string; output: string }>): () => void;
  };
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

/** A script's own calls have ids that start so. Only what the whole script returns reaches the model. */
const isInScript = ({ toolCallId }: ToolCall): boolean => toolCallId?.startsWith("script-") ?? false;

/** Adds a text to the result of a call, or of the script around it. Letta runs some tools differently while we listen. */
function resultWriter(letta: Letta): (call: ToolCall, text: string) => void {
  let waiting: { call: ToolCall; text: string }[] = [];
  let stop: (() => void) | undefined;
  return (call, text) => {
    waiting.push({ call, text });
    stop ??= letta.events.on("tool_end", async (ended) => {
      const mine = waiting.filter(({ call }) => sessionOf(call) === sessionOf(ended) && !isInScript(ended));
      waiting = waiting.filter((each) => !mine.includes(each));
      if (waiting.length === 0) {
        stop?.();
        stop = undefined;
      }
      const output = [ended.output, ...mine.map((each) => each.text)].join("\n\n");
      return mine.length > 0 ? { result: { status: ended.status, output } } : undefined;
    });
  };
}

function startGuard(letta: Letta, doctor: Doctor): (() => void) | undefined {
  // Letta asks twice about a call that passes, which would make the repeat of a refused rewrite look new.
  const approved = new Set<string>();
  const addToResult = resultWriter(letta);
  return letta.permissions?.register({
    id: "memfs-doctor",
    description: "Refuses a write that would damage the agent's memory.",
    async check(event, { memfs }) {
      const { toolCallId, toolName, args, cwd, phase } = event;
      if (!memfs?.memoryDir || (phase === "execution" && approved.delete(toolCallId ?? ""))) return undefined;
      const call = { session_id: sessionOf(event), cwd, tool_name: toolName, tool_input: args };
      const answer = await doctor.guard(memfs.memoryDir, call);
      const text = heard(letta, answer);
      // Letta drops the reason for which a script's call was refused.
      if (text && (!answer.reason || isInScript(event))) addToResult(event, text);
      if (answer.reason) return { decision: "deny", reason: answer.reason };
      if (phase === "approval" && toolCallId) approved.add(toolCallId);
      return undefined;
    },
  });
}

export function activateMod(letta: Letta, doctor: Doctor): () => void {
  const stops = [...(letta.capabilities.events.turns ? startReminder(letta, doctor) : []), startGuard(letta, doctor)];
  return () => {
    for (const stop of stops) stop?.();
  };
}
