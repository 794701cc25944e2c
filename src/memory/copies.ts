import { nameOf } from "../util/paths.js";

/** What a sync or merge tool puts in the name of the version that it could not merge. */
const CONFLICT_MARK = new RegExp(
  [
    /\.sync-conflict-\d{8}-\d{6}(?:-[A-Z\d]{7})?/, // Syncthing
    / \([^()]*(?:[Cc]onflicted copy|Case Conflict|SFConflict )[^()]*\)/, // Dropbox, Nextcloud, Obsidian, Seafile
    /_conflict-\d{8}-\d{6}/, // ownCloud
    /_(?:BACKUP|BASE|LOCAL|REMOTE)_\d{3,}(?=\.md$)/, // git mergetool
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** The file that this one is a conflict copy of, if it is one. */
export const originalOfCopy = (path: string): string | undefined =>
  CONFLICT_MARK.test(nameOf(path)) ? path.replace(CONFLICT_MARK, "") : undefined;

/** The file that this one may be a copy of, as iCloud, Google Drive and file managers name them. */
export const namesakeOfCopy = (path: string): string | undefined =>
  /^(.*?)(?: \d| \(\d\)|(?: -)? [Cc]opy)\.md$/.exec(path)?.[1]?.concat(".md");
