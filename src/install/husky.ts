import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { ensureFile, readIfPresent } from "../util/files.js";
import { CHECKING_HOOKS } from "./hook-names.js";
import { HOME } from "./hook-paths.js";
import type { InstallRecord } from "./record.js";

type Husky = NonNullable<InstallRecord["husky"]>;

const MARK = "# set up by: memfs-doctor install";

/** Husky's hooks are shared through the repository, so these lines name nothing of one machine. */
function huskyLines(name: string): string {
  const ours = `sh "$(git rev-parse --git-common-dir)/${HOME}/hooks/${name}"`;
  if (name === "pre-commit") return `${ours} || exit 1 ${MARK}`;
  if (name !== "pre-push") return `${ours} "$@" || exit 1 ${MARK}`;
  // The rest of the script needs the same input.
  return `pushed=$(cat) ${MARK}\necho "$pushed" | ${ours} "$@" || exit 1\n[ -z "$pushed" ] || exec <<PUSHED\n$pushed\nPUSHED`;
}

/** Husky's folder, if `core.hooksPath` is husky's: `.husky/_`, or `.husky` before version 9. */
export const huskyFolderOf = (hooksPath: string | undefined): string | undefined =>
  /^(.*(?:^|[/\\])\.husky)(?:[/\\]_)?[/\\]?$/.exec(hooksPath ?? "")?.[1];

/** Git for Windows may check the script out with CRLF line ends. */
export const hasHuskyLines = (file: string, name: string): boolean =>
  readIfPresent(file)?.replaceAll("\r\n", "\n").includes(huskyLines(name)) ?? false;

const rewrite = (file: string, text: string): boolean =>
  ensureFile(realpathSync(file), text, statSync(file).mode & 0o777);

function addHuskyLines(file: string, name: string): boolean {
  const [text, lines] = [readIfPresent(file), huskyLines(name)];
  if (text === undefined) return ensureFile(file, `${lines}\n`, 0o755);
  if (hasHuskyLines(file, name)) return false;
  // Last, to see what earlier lines stage; but first if the script may end, or use up its input, before that.
  if (name === "pre-push" || /\b(exit|exec)\b/.test(text)) {
    return rewrite(
      file,
      text.replace(/^(#!.*\n)?/, (shebang) => `${shebang}${lines}\n`),
    );
  }
  return rewrite(file, text === "" || text.endsWith("\n") ? `${text}${lines}\n` : `${text}\n${lines}`);
}

function removeHuskyLines(file: string, name: string, created: boolean): void {
  const forms = [`${huskyLines(name)}\n`, `\n${huskyLines(name)}`].flatMap((form) => [
    form.replaceAll("\n", "\r\n"),
    form,
  ]);
  const rest = forms.reduce((text, form) => text?.replace(form, ""), readIfPresent(file));
  if (rest === "" && created) rmSync(file);
  else if (rest !== undefined) rewrite(file, rest);
}

/** What to record before our lines go in. Nothing if `hooksPath` is not husky's. */
export function huskyRecord(cwd: string, hooksPath: string | undefined, earlier?: Husky): Husky | undefined {
  const folder = huskyFolderOf(hooksPath);
  if (!folder) return undefined;
  const [first, ...others] = CHECKING_HOOKS as [string, ...string[]];
  const isMissing = (name: string): boolean => !existsSync(resolve(cwd, folder, name));
  return { file: `${folder}/${first}`, created: isMissing(first), alsoCreated: others.filter(isMissing), ...earlier };
}

export const joinHusky = (cwd: string, { file }: Husky): boolean =>
  CHECKING_HOOKS.map((name) => addHuskyLines(resolve(cwd, file, "..", name), name)).includes(true);

export function leaveHusky(cwd: string, { file, created, alsoCreated = [] }: Husky): void {
  for (const name of CHECKING_HOOKS) {
    removeHuskyLines(resolve(cwd, file, "..", name), name, file.endsWith(name) ? created : alsoCreated.includes(name));
  }
}
