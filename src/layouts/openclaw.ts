import { INDEX } from "../util/paths.js";
import { defineLayout, UNENFORCED } from "./layout.js";
import { BOOTSTRAP, load } from "./openclaw-cut.js";
import { PROJECT_FILES, type Signs } from "./signs.js";
import { OPENCLAW_TEMPLATES } from "./templates.js";

const isDailyNote = (path: string): boolean => /^memory\/\d{4}-\d\d-\d\d(-[^/]+)?\.md$/.test(path);

/** Any one file can be missing, and AGENTS.md, USER.md and dated notes are common elsewhere too. */
function hasOwnFiles({ has, markdown }: Signs): boolean {
  const own = ["SOUL.md", "IDENTITY.md", "HEARTBEAT.md"].filter(has).length;
  const common = ["AGENTS.md", "USER.md", "TOOLS.md"].filter(has).length + Number(markdown().some(isDailyNote));
  return own + common >= (own > 0 ? 2 : 3);
}

/** Where nanobot and PicoClaw keep what OpenClaw has at the top, or does not have. */
const isRelative = ({ has }: Signs): boolean => ["memory/MEMORY.md", "memory/HISTORY.md", "AGENT.md"].some(has);

const recognised = (signs: Signs): boolean => hasOwnFiles(signs) && !isRelative(signs);

export const openclaw = defineLayout({
  name: "openclaw",
  title: "OpenClaw workspace",
  evidence: { harness: "openclaw", place: /\/\.openclaw(-[^/]+)?\/workspace(-[^/]+)?$/, recognised },
  takesEffect: "write",
  isNote: (path) => !/(^|\/)(vendor|third_party|\.[^/]+)\//.test(path),
  foreignFolders: [["SOUL.md", "AGENTS.md"], ...PROJECT_FILES.map((name) => [name])],
  noteFolders: ["memory", "notes"],
  isAppendOnly: isDailyNote,
  prompt: {
    has: (path) => BOOTSTRAP.includes(path),
    // Once there is a memory, the first-run ritual is over.
    order: (paths, has) => BOOTSTRAP.filter((path) => paths.includes(path) && !(path === "BOOTSTRAP.md" && has(INDEX))),
    caps: { file: 20_000, byPath: { "USER.md": 4000 }, total: 60_000 },
    load,
    identity: ["SOUL.md", "IDENTITY.md"],
  },
  levels: { ...UNENFORCED, "regular-file": "error" },
  allowsSymlinks: true,
  templates: OPENCLAW_TEMPLATES,
});

const { prompt, ...workspace } = openclaw;

/** The workspaces of nanobot and PicoClaw look like OpenClaw's, but neither its caps nor its list of loaded files hold. */
export const claw = defineLayout({
  ...workspace,
  name: "claw",
  title: "a workspace in OpenClaw's style",
  evidence: {
    place: /\/\.(nanobot|picoclaw)\/workspace(-[^/]+)?$/,
    assumed: (signs) => hasOwnFiles(signs) && isRelative(signs),
  },
});
