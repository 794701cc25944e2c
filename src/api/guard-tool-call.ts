// From a harness's tool call to the guard, and from its verdict to the harness's reply.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathsOf } from "../git/status.js";
import { type HookEvent, sessionIn, takesPlainText } from "../harness/event.js";
import { wayDown } from "../harness/folders.js";
import type { HookedHarness } from "../harness/harnesses.js";
import { type Touched, touchedBy } from "../harness/tool-call.js";
import type { Commit } from "../harness/tools/commits.js";
import type { LayoutName } from "../layouts/index.js";
import { Document } from "../markdown/document.js";
import { ALLOWED, type Verdict } from "../report/guard.js";
import { hookReply } from "../report/json.js";
import { orNothing } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { openWorkspace } from "../workspace/workspace.js";
import { type GuardOptions, guard, type Write } from "./guard.js";
import { guardCommit } from "./guard-commit.js";
import { failingOpen } from "./verdict.js";

function textOnDisk(path: string): string {
  const bytes = orNothing(() => readFileSync(path));
  return bytes ? new Document(path, { bytes, size: bytes.length }).text : "";
}

/** Each write starts from what the ones before it in the same call leave. */
function writesOf({ writes }: Touched): Write[] {
  const pending = new Map<string, string | null>();
  for (const { path, source = path, apply } of writes)
    pending.set(path, apply(pending.has(source) ? (pending.get(source) ?? "") : textOnDisk(source)));
  return Array.from(pending, ([path, content]) => ({ path, content }));
}

function judgeCommit(dir: string, { additions, staged, text }: Commit, options: GuardOptions): Verdict {
  const { git } = openWorkspace(dir);
  if (!git) return ALLOWED;
  const added = additions.map(({ path, trackedOnly }) => ({ folder: realPath(path), trackedOnly }));
  const taken = git.status.uncommitted.filter(({ path, code }) =>
    added.some(
      ({ folder, trackedOnly }) => !(trackedOnly && code === "??") && wayDown(folder, join(dir, path)) !== undefined,
    ),
  );
  const takesStaged = staged && git.status.uncommitted.some(({ code }) => !/^[.?]/.test(code));
  // A commit to the project around a memory is not ours to judge.
  if (git.repository.prefix && taken.length === 0 && !takesStaged) return ALLOWED;
  return guardCommit(dir, { paths: pathsOf(taken), staged, text }, options);
}

/** Nothing unless the call is refused: an approval would skip the question that the harness may want to ask. */
export function answerToolCall(
  harness: HookedHarness,
  event: HookEvent,
  named: string | undefined,
  layout: LayoutName | undefined,
): string {
  const verdicts = touchedBy(harness, event, named).flatMap((memory) => {
    const by = { harness: harness.name, session: sessionIn(memory.dir, harness, event) };
    const options = { by, layout: memory.layout ? undefined : layout, fallback: memory.layout };
    const commits = memory.commits.map((commit) =>
      failingOpen(() => judgeCommit(realPath(memory.dir), commit, options)),
    );
    return [guard(memory.dir, writesOf(memory), options), ...commits];
  });
  const refusal = verdicts.find(({ allow }) => !allow);
  if (!refusal) return "";
  return takesPlainText(harness, event) ? `${refusal.text}\n` : hookReply(harness.hooks.refusal(refusal.text));
}
