import type { Masked } from "../engine/mask.js";
import { count, digits, listed, printable, shown } from "../util/text.js";
import type { Applied } from "./applied.js";
import { atMost, indented } from "./text.js";
import type { Fill } from "./view.js";

export interface Split extends Applied {
  /** The new notes, each with the file that its text came from, and the titles of any index entries that it took. */
  moved: { from: Masked; to: Masked; title: Masked; entries?: Masked[] | undefined }[];
  /** For each file of core memory that lost text: how much, and how each block of it starts. */
  unseen: { path: Masked; characters: number; starts: Masked[] }[];
  /** What became smaller, with its size before. */
  reduced: (Fill & { before: number })[];
  /** What is still at 80% of a limit or more, and why. */
  remaining: (Fill & { reason: Masked })[];
}

const subject = ({ path }: Fill): string => (path ? shown(path) : "Core memory");

const share = ({ used, cap, unit }: Fill): string =>
  `${digits(used)} ${unit}, ${used > cap ? `${digits(used - cap)} over` : `${Math.floor((100 * used) / cap)}% of`} its limit of ${digits(cap)}`;

export const movedLines = ({ moved, dryRun }: Split): string[] =>
  moved.map(({ from, to, title, entries }) => {
    const what = entries ? `the ${count(entries.length, "oldest entry", "oldest entries")}` : shown(title);
    const titles = entries ? `: ${listed(entries.map(shown), 5)}` : "";
    return printable(`${dryRun ? "Would move" : "Moved"} ${what} from ${shown(from)} to ${shown(to)}${titles}`);
  });

const MAX_STARTS = 12;

export const unseenLines = ({ unseen, dryRun }: Split): string[] =>
  unseen
    .flatMap(({ path, characters, starts }) => [
      `The agent ${dryRun ? "would" : "will"} no longer see ${count(characters, "character")} of ${shown(path)}, unless it follows the link:`,
      ...atMost(
        starts.map((start) => `| ${start}`),
        MAX_STARTS,
      ).map(indented),
    ])
    .map(printable);

/** What still needs room comes last, where it is read. */
export const fillLines = ({ reduced, remaining, dryRun }: Split): string[][] =>
  [
    reduced
      .filter((fill) => !remaining.some(({ path }) => path === fill.path))
      .map(
        (fill) =>
          `${subject(fill)} ${dryRun ? "would have" : "now has"} ${share(fill)} (before: ${digits(fill.before)}).`,
      ),
    remaining.map((fill) => `${subject(fill)} still has ${share(fill)}. ${fill.reason}`),
  ].map((lines) => lines.map(printable));

export function closingLine({ moved, remaining, files, dryRun }: Split): string {
  if (files.length === 0) return remaining.length > 0 ? "Nothing was changed." : "Nothing to split.";
  const notes = `text into ${count(moved.length, "note")}`;
  if (dryRun) return `Would ${moved.length > 0 ? `move ${notes}` : "remove blank lines"}; nothing was written.`;
  return `${moved.length > 0 ? `Moved ${notes}` : "Removed blank lines"}. Nothing was staged or committed.`;
}
