// What differs between the harnesses. For each:
//   prepare({home, url})  points it at the mock model and returns the variables it needs
//   args({prompt, state})  the command line of one turn
//   remember(events)  what to keep from its JSON output for the next turn
// Hook settings are left as they are. Only Gemini CLI's offline settings share its file.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LETTA_VERSION } from "../letta-hook.js";

const KEY = "dummy-key";

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
}

const letta = {
  package: "@letta-ai/letta-code",
  version: LETTA_VERSION,
  node: 22,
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
  args({ prompt, state }) {
    let target = ["--new-agent", "--model", "anthropic/claude-sonnet-4-6", "--reflection-trigger", "off"];
    if (state.conversationId) target = ["--conversation", state.conversationId];
    if (state.conversationId === "default") target.push("--agent", state.agentId);
    return ["--backend", "local", ...target, "--yolo", "--output-format", "json", "-p", prompt];
  },
  remember(events, { home }) {
    const result = events.find((event) => event.agent_id);
    const memoryDir = result && join(home, ".letta/lc-local-backend/memfs", result.agent_id, "memory");
    return result && { agentId: result.agent_id, conversationId: result.conversation_id, memoryDir };
  },
};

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
  args: ({ prompt, state }) => [
    ...(state.conversationId ? ["--resume", state.conversationId] : []),
    ...[
      "--allowedTools",
      "Bash",
      "--permission-mode",
      "default",
      "--output-format",
      "stream-json",
      "--verbose",
      "--include-hook-events",
    ],
    ...["-p", prompt],
  ],
  remember(events) {
    const init = events.find((event) => event.subtype === "init");
    return init && { conversationId: init.session_id, memoryDir: init.memory_paths?.auto?.replace(/\/$/, "") };
  },
};

const codex = {
  package: "@openai/codex",
  version: "0.177.4",
  prepare({ home, url }) {
    const profile = [
      'model = "mock"',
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
  args: ({ prompt, state }) => [
    ...["exec", "--profile", "mock", "--skip-git-repo-check", "--json"],
    // Stands in for the user's approval of the hooks, which only the TUI can ask for.
    "--dangerously-bypass-hook-trust",
    ...(state.conversationId ? ["resume", state.conversationId] : []),
    prompt,
  ],
  remember(events) {
    const started = events.find((event) => event.thread_id);
    return started && { conversationId: started.thread_id };
  },
};

const gemini = {
  package: "@google/gemini-cli",
  version: "0.72.0",
  prepare({ home, url }) {
    const path = join(home, ".gemini/settings.json"); // Must be plain JSON here: no comments.
    const settings = readJson(path);
    write(path, {
      ...settings,
      security: { ...settings.security, auth: { selectedType: "gemini-api-key" } },
      general: { ...settings.general, enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { ...settings.privacy, usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    });
    return { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  },
  args: ({ prompt, state }) => [
    ...(state.conversationId ? ["--resume", state.conversationId] : []),
    ...["--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--output-format", "stream-json", "-p", prompt],
  ],
  remember(events) {
    const init = events.find((event) => event.session_id);
    return init && { conversationId: init.session_id };
  },
};

export const HARNESSES = { letta, claude, codex, gemini };
