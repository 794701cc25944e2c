// What a harness starts before every write. Most are outside any memory, so this loads the program only for the rest.
import { join } from "node:path";
import { parseEvent } from "../harness/event.js";
import { harnessNamed } from "../harness/harnesses.js";
import { touchedBy } from "../harness/tool-call.js";
import { orNothing } from "../util/errors.js";
import { START } from "../util/program.js";
import { hookInput } from "./hook-input.js";

// As `install` writes them: guard --harness NAME [--layout NAME] [DIR]
const [, , name, ...rest] = process.argv.slice(2);
const dir = rest.length % 2 === 1 ? rest.at(-1) : process.env.MEMORY_DIR || undefined;
const harness = harnessNamed(name);

// If this fails, so will the program, which reports it.
if (harness && orNothing(() => touchedBy(harness, parseEvent(harness, hookInput()), dir))?.length !== 0) {
  process.argv[1] = join(__dirname, START);
  require("./guard-command.cjs");
}
