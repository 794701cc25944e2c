// Every way in which our verdict is meant to differ from Letta's. Any other is a fault.
import { V1, V2 } from "./layouts.js";
import { LIMITS_FILE } from "./settings.js";

const PLANTED = {
  secret: "we block a secret",
  "conflict-markers": "we block conflict markers",
  "hidden-text": "we block hidden text",
  "name-collision": "we block names that differ only in case",
  encoding: "we block bytes that are not UTF-8",
  config: "we block an unapproved change to our own settings",
};

/** The name for a finding of ours that stops a commit which Letta lets through, if it has one. */
export function whyOnlyWeBlock({ rule, path }, { start, draft, staged }) {
  if (draft.planted?.rule === rule && path in draft.planted.files) return PLANTED[rule];
  const status = staged.get(path);
  // Outside v2, Letta looks at modes only where there is a settings file.
  if (rule === "regular-file" && status && draft.layout !== V2 && !(LIMITS_FILE in draft.files)) {
    return "we block a symlink, with or without a settings file";
  }
  if (draft.layout !== V1) return undefined;

  if (start.policy === "root-marker" && staged.has("MEMORY.md")) {
    if (rule === "root-index") return "v1: we block a move to v2 that takes files out of the prompt";
    // These findings are new, though their files are untouched. Letta only warns that the agent no longer sees them.
    const isLeftBehind = !status && /^(system|reference)\//.test(path) && ["index-chain", "frontmatter"].includes(rule);
    return isLeftBehind ? "v1: we block a move to v2 that leaves notes behind" : undefined;
  }
  // Letta's v1 check reads added and modified files only. For us, a commit answers for each path that it touches,
  // and for the whole tree if it changes the settings.
  if (status === "R" && ["frontmatter", "encoding", "read-only"].includes(rule)) return "v1: we check a renamed file";
  if (staged.has(LIMITS_FILE) && start.oldProblems?.[path]) return "v1: we check every file when the settings change";
  return undefined;
}

/** The same for a line of Letta's refusal, when we let the commit through. */
export function whyOnlyLettaBlocks(line, { start, staged }) {
  const path = line.slice(0, line.indexOf(":"));
  return start.oldProblems?.[path] && !staged.has(path) ? "we pass an old problem in an untouched file" : undefined;
}
