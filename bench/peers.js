import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { installLettaHook } from "../test/slow/support/letta-hook.js";
import { Missing } from "./measure.js";
import { committing, edit, proveGuarded } from "./memories.js";
import { answers } from "./process.js";

const REMARK = fileURLToPath(new URL("remark-links.js", import.meta.url));

function onPath(command, versionArgument) {
  if (!answers(command, versionArgument)) throw new Missing("not on PATH");
  return command;
}

function lettaHook(memory) {
  try {
    installLettaHook(memory.dir, "root-marker");
  } catch {
    throw new Missing("its npm package could not be fetched");
  }
  proveGuarded(memory);
  return committing(memory, edit);
}

const reading = ({ dir }, command, proof) => ({ cwd: dir, command, verify: (output) => assert.match(output, proof) });

export const peers = ({ fresh, shared }, files) => ({
  "Letta's hook": () => lettaHook(fresh(files)),
  "remark-validate-links": () => reading(shared(files), [process.execPath, REMARK], /^[1-9]\d+ files/),
  lychee: () =>
    reading(
      shared(files),
      [onPath("lychee", "--version"), "--offline", "--include-fragments", "--no-progress", "."],
      /[1-9]\d* OK/,
    ),
  gitleaks: () => reading(shared(files), [onPath("gitleaks", "version"), "dir", "--no-banner", "."], /scanned ~[1-9]/),
});
