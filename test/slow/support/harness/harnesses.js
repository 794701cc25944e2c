// What differs between the harnesses. For each:
//   prepare({home, url})  points it at the mock model and returns the variables it needs
//   args({prompt, state, calls, extra})  the command line of one turn, which allows the scripted tool calls
//   write(path, text), edit(path, from, to)  the calls of its own file tools that do this
//   remember(events, {home, cwd})  what to keep from its JSON output for the next turn
// Hook settings are left as they are. Only the offline settings of Gemini CLI and OpenClaw share their file.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LETTA_VERSION } from "../letta-hook.js";

const KEY = "dummy-key";

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
}

/** Leaves a file that has these settings as it is, so that a test can add comments to it after the first turn. */
function addSettings(path, mark, change) {
  if (!existsSync(path) || !readFileSync(path, "utf8").includes(mark)) write(path, change(readJson(path)));
}

const replacing = (file_path, old_string, new_string) => ({ file_path, old_string, new_string });

const letta = {
  package: "@letta-ai/letta-code",
  version: LETTA_VERSION,
  node: "22",
  prepare({ home, url }) {
    const path = join(home, ".letta/lc-local-backend/providers/auth.json");
    const provider = {
      id: "local-provider-lc-anthropic",
      name: "lc-anthropic",
      provider_type: "anthropic",
      provider_category: "byok",
      auth: { type: "api", key: KEY },
      base_url: url,
    };
    write(path, { version: 1, providers: { ...readJson(path).providers, [provider.name]: provider } });
    return { LETTA_CODE_TELEM: "0", LETTA_CODE_OFFLINE: "1", LETTA_SKIP_KEYCHAIN_CHECK: "1", DISABLE_AUTOUPDATER: "1" };
  },
  args({ prompt, state, extra }) {
    let target = ["--new-agent", "--model", "anthropic/claude-sonnet-4-6", "--reflection-trigger", "off"];
    if (state.agentId) target = ["--agent", state.agentId, "--new"];
    if (state.conversationId) target = ["--conversation", state.conversationId];
    if (state.conversationId === "default") target.push("--agent", state.agentId);
    return ["--backend", "local", ...target, "--yolo", "--output-format", "json", ...extra, "-p", prompt];
  },
  write: (file_path, content) => [{ name: "Write", args: { file_path, content } }],
  edit: (...change) => [{ name: "Edit", args: replacing(...change) }],
  remember(events, { home }) {
    const result = events.find((event) => event.agent_id);
    const memoryDir = result && join(home, ".letta/lc-local-backend/memfs", result.agent_id, "memory");
    return result && { agentId: result.agent_id, conversationId: result.conversation_id, memoryDir };
  },
};

/** Claude Code changes only a file that it has read. */
const afterReading = (call) => [
  ...(existsSync(call.args.file_path) ? [{ name: "Read", args: { file_path: call.args.file_path } }] : []),
  call,
];

const claude = {
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  installScripts: true, // Its install script links the native binary into place.
  prepare: ({ url }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  }),
  args: ({ prompt, state, extra }) => [
    ...(state.conversationId ? ["--resume", state.conversationId] : []),
    ...["--allowedTools", "Bash", "Read", "Write", "Edit", "Agent", "--permission-mode", "default"],
    ...["--output-format", "stream-json", "--verbose", "--include-hook-events", ...extra, "-p", prompt],
  ],
  write: (file_path, content) => afterReading({ name: "Write", args: { file_path, content } }),
  edit: (...change) => afterReading({ name: "Edit", args: replacing(...change) }),
  remember(events) {
    const init = events.find((event) => event.subtype === "init");
    return init && { conversationId: init.session_id, memoryDir: init.memory_paths?.auto?.replace(/\/$/, "") };
  },
};

const marked = (mark, text) => (text ? text.replace(/\n$/, "").split("\n") : []).map((line) => mark + line);
const patch = (...lines) => [{ name: "apply_patch", args: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") }];

const codex = {
  package: "@openai/codex",
  version: "0.177.4",
  prepare({ home, url }) {
    const profile = [
      'model = "gpt-5.5"', // It offers apply_patch only to a model that it knows.
      'model_provider = "mock"',
      'approval_policy = "never"',
      'sandbox_mode = "danger-full-access"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "feedback.enabled = false",
      "features = { apps = false, plugins = false }",
      "[model_providers.mock]",
      'name = "mock"',
      `base_url = "${url}/v1"`,
      'env_key = "MOCK_API_KEY"',
    ];
    write(join(home, ".codex/mock.config.toml"), `${profile.join("\n")}\n`);
    return { MOCK_API_KEY: KEY };
  },
  // Stands in for the user's approval of the hooks, which only the TUI can ask for.
  extra: ["--dangerously-bypass-hook-trust"],
  args: ({ prompt, state, extra }) => [
    ...["exec", "--profile", "mock", "--skip-git-repo-check", "--json", ...extra],
    ...(state.conversationId ? ["resume", state.conversationId] : []),
    prompt,
  ],
  write: (path, text) => patch(`*** Add File: ${path}`, ...marked("+", text)),
  edit: (path, from, to) => patch(`*** Update File: ${path}`, "@@", ...marked("-", from), ...marked("+", to)),
  remember(events, { home }) {
    const started = events.find((event) => event.thread_id);
    return started && { conversationId: started.thread_id, memoryDir: join(home, ".codex/memories") };
  },
};

const gemini = {
  package: "@google/gemini-cli",
  version: "0.72.0",
  prepare({ home, url }) {
    addSettings(join(home, ".gemini/settings.json"), "gemini-api-key", (settings) => ({
      ...settings,
      security: { ...settings.security, auth: { selectedType: "gemini-api-key" } },
      general: { ...settings.general, enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { ...settings.privacy, usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    }));
    return { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  },
  args: ({ prompt, state, calls, extra }) => [
    ...(state.conversationId ? ["--resume", state.conversationId] : []),
    // Its file tools reach no other folder outside the project.
    ...calls.flatMap(({ args }) => (args?.file_path ? ["--include-directories", dirname(args.file_path)] : [])),
    ...["--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--output-format", "stream-json"],
    ...[...extra, "-p", prompt],
  ],
  write: (file_path, content) => [{ name: "write_file", args: { file_path, content } }],
  edit: (...change) => [{ name: "replace", args: { ...replacing(...change), instruction: "Change the text." } }],
  remember(events, { home, cwd }) {
    const init = events.find((event) => event.session_id);
    const name = readJson(join(home, ".gemini/projects.json")).projects?.[cwd];
    return init && { conversationId: init.session_id, memoryDir: join(home, ".gemini/tmp", name, "memory") };
  },
};

const openclaw = {
  package: "openclaw",
  version: "2026.9.6",
  node: "24.16",
  prepare({ home, url }) {
    const models = [{ id: "mock", name: "mock", contextWindow: 200_000 }];
    const mock = { baseUrl: url, apiKey: KEY, api: "anthropic-messages", models };
    addSettings(join(home, ".openclaw/openclaw.json"), url, (config) => ({
      ...config,
      models: { providers: { mock } },
    }));
    // Without this, it puts the machine's program folders on its PATH.
    return { OPENCLAW_PATH_BOOTSTRAPPED: "1" };
  },
  args: ({ prompt, state, extra }) => [
    ...["agent", "--local", "--model", "mock/mock", "--session-id", state.conversationId ?? randomUUID()],
    ...["--json", ...extra, "--message", prompt],
  ],
  write: (path, content) => [{ name: "write", args: { path, content } }],
  edit: (path, oldText, newText) => [{ name: "edit", args: { path, edits: [{ oldText, newText }] } }],
  remember(events) {
    const { agentMeta, systemPromptReport } = events.find((event) => event.meta)?.meta ?? {};
    return agentMeta && { conversationId: agentMeta.sessionId, memoryDir: systemPromptReport?.workspaceDir };
  },
};

/** Qwen Code, too, changes only a file that it has read. */
const afterReadFile = (call) =>
  afterReading(call).map((each) => (each === call ? call : { ...each, name: "read_file" }));

const qwen = {
  package: "@qwen-code/qwen-code",
  version: "0.24.4",
  node: "22",
  // The opening words of the agents that tend its memory, some of which have a shell.
  background: ["managed memory extraction subagent", "managed memory dream"],
  prepare: ({ url }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_MODEL: "mock",
    QWEN_USAGE_STATISTICS_ENABLED: "0",
  }),
  args: ({ prompt, state, extra }) => [
    ...(state.conversationId ? ["--resume", state.conversationId] : []),
    ...[
      "--auth-type",
      "anthropic",
      "--approval-mode",
      "yolo",
      "--output-format",
      "stream-json",
      ...extra,
      "-p",
      prompt,
    ],
  ],
  write: (file_path, content) => afterReadFile({ name: "write_file", args: { file_path, content } }),
  edit: (...change) => afterReadFile({ name: "edit", args: replacing(...change) }),
  remember(events, { home, cwd }) {
    const init = events.find((event) => event.session_id);
    const memoryDir = join(home, ".qwen/projects", cwd.replace(/[^A-Za-z0-9]/g, "-"), "memory");
    return init && { conversationId: init.session_id, memoryDir };
  },
};

export const HARNESSES = { letta, claude, codex, gemini, qwen, openclaw };
