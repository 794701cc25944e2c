// Which facts were let go on purpose. A history shows only that they went, so this keeps a second look from crying wolf.

import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Detection } from "../engine/detection.js";
import { type Fact, statementsOf } from "../facts/parts.js";
import { findJournal } from "../journal/place.js";
import type { Document } from "../markdown/document.js";
import type { Change } from "../memory/change.js";
import { changeOf } from "../memory/change.js";
import { factsChangedBy, onlyAppends } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { once } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { statePath } from "../workspace/indexed.js";

/** The agent named the facts, confirmed their loss, or got a receipt. Any other excuse is the name of a harness's writer. */
export const MEANT = "meant";

/** For facts that the person had erased. A commit may still hold them, and `restore` must not offer them. */
export const FORGOTTEN = "forgotten";

/** For facts that came back, whose next loss is news. */
export const WITHDRAWN = "withdrawn";

export type Excuses = (fact: Fact, note: Document) => string | undefined;

/** In the journal, they go where it goes. */
function filesOf(dir: string): string[] {
  const journal = orNothing(() => findJournal(dir));
  return [statePath("excuses", dir, undefined), ...(journal ? [join(journal, "excuses")] : [])];
}

/** One for each statement, so that it does not matter whether a paragraph went at once or line by line. */
const marksOf = (fact: Fact, note: Document): string[] =>
  statementsOf(fact, note).map(({ key }) => digest(`${fact.path}\0${key}`).slice(0, 10));

/** `before` holds the facts. The file is only added to, one line a call, so it needs no lock. */
export function excuse(dir: string, before: Memory, facts: readonly Fact[], reason: string): void {
  if (facts.length === 0) return;
  const marks = facts.flatMap((fact) => marksOf(fact, before.document(fact.path) as Document));
  const file = filesOf(dir).at(-1) as string;
  orNothing(() => {
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, `\n${reason.replace(/[^a-z-]/gi, "-")} ${marks.join(" ")}`, { mode: 0o600 });
  });
}

/** A wording that is replaced counts too, since several edits can add up to a removal. */
export function excuseAll(dir: string, change: Change, reason: string): void {
  const changes = onlyAppends(change) ? [] : factsChangedBy(change).changes;
  excuse(
    dir,
    change.before,
    changes.flatMap(({ before }) => before ?? []),
    reason,
  );
}

export function excusesIn(dir: string): Excuses {
  const reasons = once(() => {
    const byMark = new Map<string, string | undefined>();
    for (const line of filesOf(dir).flatMap((file) => orNothing(() => readIfPresent(file))?.split("\n") ?? [])) {
      const [reason, ...marks] = line.split(" ");
      for (const mark of marks) byMark.set(mark, reason === WITHDRAWN ? undefined : reason);
    }
    return byMark;
  });
  return (fact, note) => {
    const found = reasons().size > 0 ? marksOf(fact, note).map((mark) => reasons().get(mark)) : [];
    return found.includes(undefined) ? undefined : found[0];
  };
}

/** A commit that only takes out what the person had erased loses nothing. */
export function withoutForgotten(dir: string, memory: Memory, detections: readonly Detection[]): Detection[] {
  const excuseFor = excusesIn(dir);
  return detections.filter(({ rule, problem: { path, involves = [path] } }) => {
    const change = rule.topic === "lost-text" ? changeOf(memory) : undefined;
    const removed = change ? factsChangedBy(change).changes.filter(({ status }) => status === "removed") : [];
    const facts = removed.flatMap(({ before }) => (before && involves.includes(before.path) ? before : []));
    return (
      facts.length === 0 ||
      facts.some((fact) => excuseFor(fact, change?.before.document(fact.path) as Document) !== FORGOTTEN)
    );
  });
}
