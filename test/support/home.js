import { pathToFileURL } from "node:url";
import { projectSlug } from "../../src/harness/claude/slug.js";
import { folder } from "./folder.js";

export const SETTINGS = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  qwen: ".qwen/settings.json",
};

/** A person's home with a project in it. Every command that is run there sees that home. */
export function person(files = {}) {
  const home = folder({ "my_app.v2/src/a.js": "", ...files });
  home.env.HOME = home.dir;
  const project = home.at("my_app.v2");
  return {
    home,
    project,
    claudeMemory: home.at(`.claude/projects/${projectSlug(project.dir)}/memory`),

    /** Runs the installed entry for an event, as the harness would, and gives its reply. */
    call(name, event, fields = {}) {
      const [{ command }] = JSON.parse(home.read(SETTINGS[name])).hooks[event].at(-1).hooks;
      const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: project.dir, ...fields });
      const { status, stdout, stderr } = project.sh(command, { input });
      if (status !== 0 || stderr) throw new Error(`The hook exited ${status}: ${stderr}`);
      return stdout && JSON.parse(stdout);
    },
  };
}

/** Runs a script that has the installed module's default export as `plugin`, and gives what it prints as JSON. */
export function withPlugin(home, module, script) {
  const source = `const { default: plugin } = await import("${pathToFileURL(home.path(module))}");\nconst on = {};\n${script}`;
  const { stdout, stderr } = home.run(process.execPath, ["--input-type=module", "-e", source]);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** The reply that continues a turn with a text. Claude Code would show a `decision` twice, once as an error. */
export const continuation = (harness, text, hookEventName = "Stop") =>
  harness === "claude"
    ? { hookSpecificOutput: { hookEventName, additionalContext: text } }
    : { decision: "block", reason: text };

/** What a reply tells the model. */
export const told = ({ reason, context, hookSpecificOutput: own }) =>
  reason ?? context ?? own?.permissionDecisionReason ?? own?.additionalContext;
