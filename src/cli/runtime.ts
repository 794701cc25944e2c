// The entry for what is called on every turn. It leaves the other commands, and any mistake, to a larger bundle.
import check from "./check.js";
import guard from "./guard.js";
import remind from "./remind.js";
import { exitWith, runIfPlain } from "./run.js";

const [name, ...args] = process.argv.slice(2);
const running = runIfPlain(
  [check, remind, guard].find((each) => each.name === name),
  args,
);
if (running) exitWith(running);
else require("./main.js");
