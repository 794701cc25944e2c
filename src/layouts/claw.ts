import { defineLayout } from "./layout.js";
import openclaw, { hasOwnFiles, isRelative } from "./openclaw.js";

const { prompt, ...workspace } = openclaw;

/** The workspaces of nanobot and PicoClaw look like OpenClaw's, but neither its caps nor its list of loaded files hold. */
export default defineLayout({
  ...workspace,
  name: "claw",
  title: "a workspace in OpenClaw's style",
  evidence: {
    place: /\/\.(nanobot|picoclaw)\/workspace(-[^/]+)?$/,
    assumed: (signs) => hasOwnFiles(signs) && isRelative(signs),
  },
});
