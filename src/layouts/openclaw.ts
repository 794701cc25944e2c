import type { Document } from "../markdown/document.js";
import { INDEX } from "../util/paths.js";
import { defineLayout, type Loaded, UNENFORCED } from "./layout.js";
import { PROJECT_FILES, type Signs } from "./signs.js";
import { type Cut, withoutMiddle } from "./without-middle.js";

/** In the order in which they use up the total. */
const BOOTSTRAP = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", INDEX];

const isDailyNote = (path: string): boolean => /^memory\/\d{4}-\d\d-\d\d(-[^/]+)?\.md$/.test(path);

/** Any one file can be missing, and AGENTS.md, USER.md and dated notes are common elsewhere too. */
function recognised({ has, markdown }: Signs): boolean {
  const own = ["SOUL.md", "IDENTITY.md", "HEARTBEAT.md"].filter(has).length;
  const common = ["AGENTS.md", "USER.md", "TOOLS.md"].filter(has).length + Number(markdown().some(isDailyNote));
  return own + common >= (own > 0 ? 2 : 3);
}

/** The marker names the file twice, and gives three numbers. */
const MARKER_WORDS = 78;

function cut(path: string, room: number, length: number): Cut {
  if (room < 64) return { head: 0, tail: 0 };
  // Its middle is replaced by a digest, which may fill the rest of the room.
  if (path === "AGENTS.md") return { head: Math.floor(room * 0.45), tail: Math.floor(room * 0.15), between: 116 };
  let [head, tail, between] = [0, 0, 0];
  for (let round = 0; round < 3; round++) {
    between = MARKER_WORDS + 2 * path.length + `${head}${tail}${length}`.length;
    [head, tail] = [0.75, 0.25].map((share) => Math.floor(Math.max(0, room - between) * share)) as [number, number];
  }
  return { head, tail, between };
}

const load = (document: Document, { characters }: { characters: number }): Loaded =>
  withoutMiddle(document, characters, (length) => cut(document.path, characters, length));

export default defineLayout({
  name: "openclaw",
  title: "OpenClaw workspace",
  evidence: { harness: "openclaw", place: /\/\.openclaw(-[^/]+)?\/workspace(-[^/]+)?$/, recognised },
  takesEffect: "write",
  isNote: (path) => !/(^|\/)(vendor|third_party|\.[^/]+)\//.test(path),
  foreignFolders: [["SOUL.md", "AGENTS.md"], ...PROJECT_FILES.map((name) => [name])],
  isAppendOnly: isDailyNote,
  prompt: {
    has: (path) => BOOTSTRAP.includes(path),
    // Once there is a memory, the first-run ritual is over.
    order: (paths, has) => BOOTSTRAP.filter((path) => paths.includes(path) && !(path === "BOOTSTRAP.md" && has(INDEX))),
    caps: { file: 20_000, byPath: { "USER.md": 4000 }, total: 60_000 },
    load,
    identity: ["SOUL.md", "IDENTITY.md"],
  },
  levels: { ...UNENFORCED, "regular-file": "off" },
});
