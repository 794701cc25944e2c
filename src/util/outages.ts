// What has stopped working for a memory. A hook may not fail, so this is how the person comes to hear of it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "./digest.js";
import { orNothing } from "./errors.js";
import { readIfPresent, writeAtomically } from "./files.js";
import { stateHome } from "./homes.js";
import { realPath } from "./real-path.js";

export interface Outage {
  part: "guard" | "reminder" | "journal";
  /** It must hold no secret. */
  reason: string;
  /** Whether the person has been told. */
  told?: boolean;
  /** When its part next ran without the fault. */
  endedAt?: number | undefined;
}

/** A fault that only some calls meet comes and goes, and is not told again for so long. */
const QUIET_TIME = 24 * 60 * 60 * 1000;

const fileOf = (dir: string): string => join(stateHome(), `${digest(orNothing(() => realPath(dir)) ?? dir)}-outages`);

/** The disk may be the very thing that fails. The person is then told by each call that meets it. */
const unsaved = new Map<string, Outage[]>();

function recentOutages(dir: string): Outage[] {
  const file = fileOf(dir);
  const stored = existsSync(file)
    ? orNothing(() => [...JSON.parse(readIfPresent(file) ?? "[]")].filter((each) => typeof each?.reason === "string"))
    : undefined;
  const all: Outage[] = unsaved.get(file) ?? stored ?? [];
  return all.filter(({ endedAt = Date.now() }) => Date.now() - endedAt < QUIET_TIME);
}

/** Each stands until its part next runs without a fault. */
export const outagesOf = (dir: string): Outage[] => recentOutages(dir).filter(({ endedAt }) => !endedAt);

function save(dir: string, outages: Outage[]): void {
  const file = fileOf(dir);
  unsaved.set(file, outages);
  orNothing(() => {
    writeAtomically(file, JSON.stringify(outages), { flush: false, mode: 0o600 });
    unsaved.delete(file);
  });
}

/** Notes how a part's latest run went: why it failed, or nothing if it did not. */
export function noteOutage(dir: string, part: Outage["part"], reason: string | undefined): void {
  const outages = recentOutages(dir);
  const known = outages.find((each) => each.part === part);
  const standing = known?.endedAt ? undefined : known;
  if (standing?.reason === reason) return;
  // A message can name a process or a time.
  const told = outages.some((each) => each.told && each.reason.replace(/\d/g, "") === reason?.replace(/\d/g, ""));
  const next = reason ? { part, reason, told } : { ...(standing as Outage), endedAt: Date.now() };
  save(dir, [...outages.filter((each) => each !== known), next]);
}

/** The line for the person on the outages that they have not been told of. They then count as told. */
export function takeOutageNotice(dir: string): string | undefined {
  const outages = recentOutages(dir);
  const untold = outages.filter(({ told }) => !told);
  if (untold.length === 0) return undefined;
  save(
    dir,
    outages.map((each) => ({ ...each, told: true })),
  );
  const faults = untold.map(
    ({ part, reason, endedAt }) =>
      `The ${part} ${endedAt ? "was" : "is"} not working in full: ${reason.replace(/\.$/, "")}.`,
  );
  const isOver = untold.every(({ endedAt }) => endedAt);
  return `memfs-doctor: ${dir} ${isOver ? "was" : "is"} not fully protected. ${faults.join(" ")}`;
}
