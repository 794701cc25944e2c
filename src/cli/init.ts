import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, initRepository } from "../git/commit.js";
import { requireFolder, requireRepository } from "../git/repository.js";
import { note } from "../memory/rule.js";
import { DoctorError } from "../util/errors.js";
import { writeAtomically } from "../util/files.js";
import { printable, shown } from "../util/text.js";
import { defineCommand, type ExitCode, suggestion } from "./command.js";
import { guard } from "./install.js";
import { printLines } from "./terminal.js";

const STARTER = {
  "MEMORY.md": "# Memory\n\n- [Notes](notes/MEMORY.md): details to read when they are needed\n",
  "persona.md": note("persona", "Who I am and how I work", "Nothing yet."),
  "human.md": note("human", "What I know about the person I work with", "Nothing yet."),
  "notes/MEMORY.md": "# Notes\n",
};

export default defineCommand({
  name: "init",
  operand: "<dir>",
  describe: "Start a new memory: valid, committed and guarded by the hook",
  options: {},
  examples: [["init ~/memory", "A Letta MemFS v2 memory"]],

  async run([folder = ""]): Promise<ExitCode> {
    if (existsSync(folder) && readdirSync(requireFolder(folder)).length > 0) {
      throw new DoctorError(
        `${shown(folder)} is not empty, so it was left alone. To guard a memory there, run: ${suggestion("install", folder)}`,
      );
    }
    mkdirSync(folder, { recursive: true });
    const dir = requireFolder(folder);
    initRepository(dir);
    for (const [path, text] of Object.entries(STARTER)) writeAtomically(join(dir, path), text, { exclusive: true });
    const repository = requireRepository(dir, "init");
    const installed = await guard(repository, {});
    commitFiles(
      repository,
      Object.keys(STARTER).map((path) => ({ path, code: "??" })),
      "Start the memory",
    );
    printLines([
      printable(`Created and committed a memory in ${dir}`),
      installed[0] ?? "",
      `Next: ${suggestion("prompt", folder)}`,
    ]);
    return 0;
  },
});
