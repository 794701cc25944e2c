// The state as version 0.1 stored it: under another name, and behind a checksum that only its own build can verify.

import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { mask, masked } from "../engine/mask.js";
import type { Repository } from "../git/repository.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { statePath } from "../workspace/indexed.js";
import { type Event, ITEM_KINDS, type ItemKind } from "./item.js";

interface ReleasedItem {
  kind: ItemKind;
  paths: string[];
  heading: string;
  details: string[];
  total?: number;
  command?: string;
}

/** Its digest was the first half of ours, in base 36. */
const releasedDigest = (text: string): string => Number.parseInt(digest(text).slice(0, 8), 16).toString(36);

function eventOf({ kind, paths, heading, details, total = details.length, command }: ReleasedItem): Event {
  const hide = (text: string): ReturnType<typeof mask> => mask(text, []);
  const action = command ? { sentence: masked`The line is:`, line: hide(command) } : undefined;
  return {
    item: { kind, paths: paths.map(hide), keys: [], heading: hide(heading), details: details.map(hide), total, action },
    authors: [],
  };
}

/** What was yet to be told, and the commit to measure from. It can be read once. */
export function readReleasedState(dir: string, repository: Repository | undefined, name = "") {
  const folder = dirname(statePath("", dir, repository));
  const file = join(folder, `${releasedDigest(repository?.prefix ?? dir)}-reminder`);
  return orNothing(() => {
    const { head, branch, backlog } = JSON.parse(readFileSync(file, "utf8").split("\n")[1] ?? "");
    const state = {
      checkpoint: /^[\da-f]+$/.test(head) ? { head, branch: branch === releasedDigest(name) ? digest(name) : "" } : {},
      backlog: (backlog as ReleasedItem[]).filter(({ kind }) => ITEM_KINDS.includes(kind)).map(eventOf),
    };
    rmSync(file);
    return state;
  });
}
