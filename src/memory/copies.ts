import { inside, nameOf, parentOf } from "../util/paths.js";

/** What a sync or merge tool puts in the name of the version that it could not merge. */
const CONFLICT_MARK = new RegExp(
  [
    /\.sync-conflict-\d{8}-\d{6}(?:-[A-Z\d]{7})?/, // Syncthing
    / \([^()]*(?:[Cc]onflicted copy|(?:Case|Selective Sync|Unicode Encoding) Conflict|SFConflict )[^()]*\)/, // Dropbox, Nextcloud, Obsidian, Seafile
    / \([^()]*(?:in Konflikt stehende Kopie|[Cc]opie en conflit|[Cc]opia en conflicto|[Cc]ópia em conflito|競合コピー|冲突副本)[^()]*\)/, // the same, translated
    / ?[([](?:[Cc]onflict(?:ed)?|# (?:Edit|Name) conflict [^()]*#)(?: \d[\d :.-]*)?[)\]]/, // pCloud, Google Drive, Proton Drive
    /_conflict-\d{8}-\d{6}/, // ownCloud
    /_[^_/]+_[A-Z][a-z]{2}-\d\d-\d{4,6}-\d{4}_\w*Conflict(?:_\d+)?/, // Synology Drive
    /\.Conflict\d*(?=\.md$)/, // Resilio
    /-(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}(?:-\d+)?(?=\.md$)/, // OneDrive, with the name that Windows gives a computer
    /_(?:BACKUP|BASE|LOCAL|REMOTE)_\d{3,}(?=\.md$)/, // git mergetool
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** The file that this one is a conflict copy of, if its name says that it is one. */
export const originalOfCopy = (path: string): string | undefined =>
  CONFLICT_MARK.test(nameOf(path)) ? inside(parentOf(path), nameOf(path).replace(CONFLICT_MARK, "")) : undefined;

/** iCloud, Google Drive and file managers add a number or a word, and OneDrive the name of the computer. */
const MAYBE_COPY =
  /^(.*?)(?: \d| ?\(\d\)|(?: -)? [Cc]opy|-(?:[A-Z][\w’']+[- ])?(?:MacBook|iMac|Mac mini|PC\b)[\w -]*)\.md$/;

/** The file that this one may be a copy of. A note can have such a name too. */
export const namesakeOfCopy = (path: string): string | undefined => MAYBE_COPY.exec(path)?.[1]?.concat(".md");

/** Whether two notes open alike and share most of the shorter one's lines, as two versions of one note do. */
export function areVersions(one: string, other: string): boolean {
  const [a = [], b = []] = [one, other].map((text) => text.match(/[\p{L}\p{N}].*\S/gu) ?? []);
  const lines = new Set(a);
  return a[0] === b[0] && b.filter((line) => lines.has(line)).length * 2 >= Math.min(a.length, b.length);
}
