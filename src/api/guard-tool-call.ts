// From a harness's tool call to the guard, and from its verdict to the harness's reply.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathsOf } from "../git/status.js";
import { sessionIn } from "../harness/event.js";
import type { HookEvent } from "../harness/harness.js";
import type { KnownHarness } from "../harness/harnesses.js";
import { type Touched, touchedBy } from "../harness/tool-call.js";
import type { Commit } from "../harness/tools/commits.js";
import type { LayoutName } from "../layouts/index.js";
import { Document } from "../markdown/document.js";
import { ALLOWED, type Verdict } from "../report/guard.js";
import { orNothing } from "../util/errors.js";
import { isWithin, realPath } from "../util/real-path.js";
import { openWorkspace } from "../workspace/workspace.js";
import { type GuardOptions, guard, type Write } from "./guard.js";
import { guardCommit } from "./guard-commit.js";
import { isUnheard, paragraphs, remindIn, replyTo } from "./hook-protocol.js";
import { standsAlone } from "./instructions.js";
import { withNotice } from "./verdict.js";

function textOnDisk(path: string): string {
  const bytes = orNothing(() => readFileSync(path));
  return bytes ? new Document(path, { bytes, size: bytes.length }).text : "";
}

/** Each write starts from what the ones before it in the same call leave. */
function writesOf({ writes }: Touched): Write[] {
  const pending = new Map<string, Write>();
  for (const { path, source = path, quoted, apply } of writes) {
    const content = apply(pending.has(source) ? String(pending.get(source)?.content ?? "") : textOnDisk(source));
    // A move quotes nothing of a file that it lands on.
    const quotesAll = quoted && pending.get(path)?.quoted !== false && (source === path || !existsSync(path));
    pending.set(path, { path, content, quoted: !!quotesAll });
  }
  return [...pending.values()];
}

function judgeCommit(dir: string, { additions, staged, text }: Commit, options: GuardOptions): Verdict {
  const { git } = openWorkspace(dir);
  if (!git) return ALLOWED;
  const added = additions.map(({ path, trackedOnly }) => ({ folder: realPath(path), trackedOnly }));
  const taken = git.status.uncommitted.filter(({ path, code }) =>
    added.some(({ folder, trackedOnly }) => !(trackedOnly && code === "??") && isWithin(folder, join(dir, path))),
  );
  const takesStaged = staged && git.status.uncommitted.some(({ code }) => !/^[.?]/.test(code));
  // A commit to the project around a memory is not ours to judge.
  if (git.repository.prefix && taken.length === 0 && !takesStaged) return ALLOWED;
  return guardCommit(dir, { paths: pathsOf(taken), staged, text }, options);
}

function verdictsOn(
  memory: Touched,
  harness: KnownHarness,
  event: HookEvent,
  layout: LayoutName | undefined,
): Verdict[] {
  const { hooks, name } = harness;
  const options: GuardOptions = {
    by: { harness: name, session: sessionIn(memory.dir, harness, event), writer: event.writer },
    layout: memory.instructions ?? (memory.layout ? undefined : layout),
    fallback: memory.layout,
    // We see only a part of what a shell command does. The reminder finds the rest afterwards.
    only: hooks.shellTools.includes(event.tool) ? "secrets" : undefined,
    receiptLater: hooks.receipts === "later",
    noticeLater: isUnheard(harness, event),
  };
  const dir = realPath(memory.dir);
  return [
    ...(memory.writes.length > 0 ? [guard(memory.dir, writesOf(memory), options)] : []),
    ...memory.commits.map((commit) => withNotice(dir, options, () => judgeCommit(dir, commit, options))),
  ];
}

/** It never approves a call, which would skip the question that the harness may want to ask. */
export function answerToolCall(
  harness: KnownHarness,
  event: HookEvent,
  named: string | undefined,
  layout: LayoutName | undefined,
): string {
  const touched = touchedBy(harness, event, named).map((place) =>
    place.instructions && !standsAlone(place.dir) ? { ...place, instructions: undefined } : place,
  );
  if (event.name && event.name === harness.hooks.afterToolEvent) {
    const reminders = touched.map((place) => remindIn(place, "tool", harness, event, { layout }));
    const notice = paragraphs(reminders.map((each) => each.notice));
    return replyTo(harness, event, { context: paragraphs(reminders.map(({ text }) => text)), notice });
  }
  const verdicts = touched.flatMap((memory) => verdictsOn(memory, harness, event, layout));
  const reason = verdicts.find(({ allow }) => !allow)?.text;
  const context = reason ? undefined : paragraphs(verdicts.map(({ receipt }) => receipt));
  return replyTo(harness, event, { reason, context, notice: paragraphs(verdicts.map(({ notice }) => notice)) });
}
