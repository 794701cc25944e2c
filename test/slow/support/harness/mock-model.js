// A scripted model on loopback. It speaks just enough of three APIs to carry a turn: Anthropic
// Messages (Claude Code, Letta Code, OpenClaw), OpenAI Responses (Codex) and Gemini generateContent.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";

const PORT = 18080; // Always free: the network namespace is new.
const MAX_REQUESTS = 30;
const REPLY = "Done.";
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

/** Each API's shell tool, by name, with the arguments that make it run a command. */
const SHELL_TOOLS = {
  Bash: (command) => ({ command, description: "Run the scripted command" }),
  exec: (command) => ({ command, yieldMs: 30_000 }),
  exec_command: (command) => ({ cmd: command, login: false, yield_time_ms: 30_000 }),
  run_shell_command: (command) => ({ command }),
};

function sendJson(response, value, status = 200) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(value));
}

function sendEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** One `{role, text}` per block of text; the role of a tool's result is "tool". */
function flatten(role, content) {
  if (content == null) return [];
  if (typeof content === "string") return [{ role, text: content }];
  if (Array.isArray(content)) return content.flatMap((part) => flatten(role, part));
  if (["tool_use", "function_call", "custom_tool_call"].includes(content.type) || content.functionCall)
    return [{ role: "assistant", text: "" }];
  if (content.type === "tool_result") return flatten("tool", content.content);
  if (content.type?.endsWith("_call_output")) return flatten("tool", content.output);
  if (content.functionResponse) return flatten("tool", JSON.stringify(content.functionResponse.response));
  return flatten(content.role ?? role, content.text ?? content.content ?? content.parts);
}

const anthropic = {
  path: /\/v1\/messages$/,
  tools: (body) => body.tools ?? [],
  messages: (body) => [...flatten("system", body.system), ...flatten("user", body.messages)],
  reply(response, { body }, call) {
    const block = call
      ? { type: "tool_use", id: newId("toolu"), name: call.name, input: call.args }
      : { type: "text", text: REPLY };
    const stop = { stop_reason: call ? "tool_use" : "end_turn", stop_sequence: null };
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: newId("msg"), type: "message", role: "assistant", model: body.model, usage };
    if (!body.stream) return sendJson(response, { ...message, ...stop, content: [block] });
    const [empty, delta] = call
      ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(call.args) }]
      : [{ text: "" }, { type: "text_delta", text: REPLY }];
    sendEvents(response, [
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      { type: "content_block_start", index: 0, content_block: { ...block, ...empty } },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: stop, usage },
      { type: "message_stop" },
    ]);
  },
};

const openai = {
  path: /\/v1\/responses$/,
  tools: (body) => body.tools ?? [],
  messages: (body) => [...flatten("system", body.instructions), ...flatten("user", body.input)],
  reply(response, _request, call) {
    const id = newId("resp");
    // apply_patch takes plain text, where other tools take JSON.
    const kind =
      typeof call?.args === "string"
        ? { type: "custom_tool_call", input: call.args }
        : { type: "function_call", arguments: JSON.stringify(call?.args) };
    const item = call
      ? { ...kind, call_id: newId("call"), name: call.name }
      : { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text: REPLY }] };
    sendEvents(response, [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ]);
  },
};

const gemini = {
  path: /:(streamG|g)enerateContent$/,
  tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
  messages: (body) => [...flatten("system", body.systemInstruction?.parts), ...flatten("user", body.contents)],
  reply(response, { path }, call) {
    const chunk = {
      candidates: [
        { content: { role: "model", parts: [call ? { functionCall: call } : { text: REPLY }] }, finishReason: "STOP" },
      ],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    };
    if (path.includes(":stream")) sendEvents(response, [chunk]);
    else sendJson(response, chunk);
  },
};

/**
 * An answer is a list of calls: `{ name, args }`, or `{ command }` for the shell tool. Whenever the agent is addressed
 * (by a prompt, or by a hook that continues the turn) the model makes the calls of the next answer, one at a time, and
 * then says "Done.". Past `MAX_REQUESTS` it answers 400, which ends a hook loop that the harness itself does not end.
 *
 * `background` has the calls of the harness's own agents, each by some words that only its requests hold.
 */
export async function startMockModel(answers, background) {
  // `undefined` stands for the closing words.
  const script = answers.flatMap((calls) => [...calls, undefined]);
  const requests = [];

  const server = createServer(async (incoming, response) => {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const path = incoming.url.split("?")[0];
    const api = incoming.method === "POST" && [anthropic, openai, gemini].find((each) => each.path.test(path));
    if (!api) return sendJson(response, { error: { message: "The mock model has no such route." } }, 404);

    const body = JSON.parse(raw);
    const shell = api.tools(body).find((tool) => Object.hasOwn(SHELL_TOOLS, tool.name))?.name;
    const messages = api.messages(body);
    const side = Object.keys(background).find((words) => messages.some(({ text }) => text.includes(words)));
    const request = { main: Boolean(shell) && !side, side, messages };
    if (requests.push(request) > MAX_REQUESTS) {
      return sendJson(
        response,
        { error: { type: "invalid_request_error", message: "The mock model is stopping a loop." } },
        400,
      );
    }
    const call = side ? background[side].shift() : shell && script.shift();
    api.reply(response, { path, body }, call?.command ? { name: shell, args: SHELL_TOOLS[shell](call.command) } : call);
  });
  await new Promise((listening) => server.listen(PORT, "127.0.0.1", listening));

  return {
    url: `http://127.0.0.1:${PORT}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
