// What has stopped working for a memory. A hook may not fail, so this is how the person comes to hear of it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "./digest.js";
import { orNothing } from "./errors.js";
import { readIfPresent, removeFile, writeAtomically } from "./files.js";
import { stateHome } from "./homes.js";
import { realPath } from "./real-path.js";

export interface Outage {
  part: "guard" | "reminder" | "journal";
  /** It must hold no secret. */
  reason: string;
  /** Whether the person has been told. */
  told?: boolean;
}

const fileOf = (dir: string): string => join(stateHome(), `${digest(orNothing(() => realPath(dir)) ?? dir)}-outages`);

/** The disk may be the very thing that fails. The person is then told by each call that meets it. */
const unsaved = new Map<string, Outage[]>();

/** Each stands until its part next runs without a fault. */
export function outagesOf(dir: string): Outage[] {
  const file = fileOf(dir);
  const stored = existsSync(file) ? orNothing(() => [...JSON.parse(readIfPresent(file) ?? "[]")]) : undefined;
  return unsaved.get(file) ?? stored ?? [];
}

function save(dir: string, outages: Outage[]): void {
  const file = fileOf(dir);
  unsaved.set(file, outages);
  orNothing(() => {
    if (outages.length === 0) removeFile(file);
    else writeAtomically(file, JSON.stringify(outages), { flush: false, mode: 0o600 });
    unsaved.delete(file);
  });
}

/** Notes how a part's latest run went: why it failed, or nothing if it did not. */
export function noteOutage(dir: string, part: Outage["part"], reason: string | undefined): void {
  const outages = outagesOf(dir);
  const known = outages.find((each) => each.part === part);
  if (known?.reason === reason) return;
  save(dir, [...outages.filter((each) => each !== known), ...(reason ? [{ ...known, part, reason }] : [])]);
}

/** The line for the person on the outages that they have not been told of. They then count as told. */
export function takeOutageNotice(dir: string): string | undefined {
  const outages = outagesOf(dir);
  const untold = outages.filter(({ told }) => !told);
  if (untold.length === 0) return undefined;
  save(
    dir,
    outages.map((each) => ({ ...each, told: true })),
  );
  const faults = untold.map(({ part, reason }) => `The ${part} is not working in full: ${reason.replace(/\.$/, "")}.`);
  return `memfs-doctor: ${dir} is not fully protected. ${faults.join(" ")}`;
}
