// The scripts in our hooks folder, and how to tell them from what a person or another tool has put there.
import { digest } from "../util/digest.js";
import { START } from "../util/program.js";
import { shellWord } from "../util/shell.js";
import { HOOKS_WITH_INPUT } from "./hook-names.js";
import { ADOPTED, PASSED, REFUSED } from "./hook-paths.js";
import type { InstallRecord } from "./record.js";
import { nodeCandidates, QUIET_NODE, shellPath } from "./runtime.js";

const SIGNATURE = "# Written by `memfs-doctor install`, and removed by `memfs-doctor uninstall`.";

const LAST_LINE = /^# End of memfs-doctor's part \((\w+)\)\.\n/m;

/** How the scripts of version 0.1 ended, which had no such line. */
const OLD_ENDING = /^(?:\[ ! -x "\$next" \] \|\| exec "\$next" "\$@"| {2}guard\nfi|guard)\n/m;

function script(...parts: string[]): string {
  const text = `#!/bin/sh\n${SIGNATURE}\nhere=\${0%/*}\n${parts.join("")}`;
  return `${text}# End of memfs-doctor's part (${digest(text)}).\n`;
}

interface ScriptParts {
  /** Whether our part is as we wrote it. Absent if the script is not ours. */
  ours?: "intact" | "edited" | "old";
  /** The lines after our part. */
  added: string;
}

export function readScript(text: string): ScriptParts {
  if (text.split("\n", 20).every((line) => line !== SIGNATURE)) return { added: "" };
  const end = LAST_LINE.exec(text) ?? OLD_ENDING.exec(text);
  if (!end) return { ours: "edited", added: "" };
  const isIntact = end[1] === digest(text.slice(0, end.index));
  return { ours: end[1] ? (isIntact ? "intact" : "edited") : "old", added: text.slice(end.index + end[0].length) };
}

/** How Letta signs its hook, in the first lines. */
export const LETTA_MARK = "# Installed by Letta Code";

/** Keeps a hook's input, so that `feed |` can give it to several programs. */
export const FEED = `input=$(cat)\nfeed() { [ -z "$input" ] || printf '%s\\n' "$input"; }\n`;

const userHook = ({ userHooks }: InstallRecord, name: string): string =>
  `next=${userHooks ? shellPath(`${userHooks}/${name}`) : `"$here/../../hooks/${name}"`}\n`;

const adoptedHook = (name: string): string => `next="$here/../${ADOPTED}/${name}"\n`;

const runNext = (pipe = ""): string => `[ ! -x "$next" ] || ${pipe}"$next" "$@" || exit\n`;

const check = ({ prefixes }: InstallRecord, what: string, pipe = ""): string => `
check() {
  for node in ${nodeCandidates()}; do
    ${pipe}${QUIET_NODE} "$node" "$here/../${START}" "$@" ${prefixes.map(shellWord).join(" ")} >&2 2>/dev/null
    case $? in ${PASSED}) return 0 ;; ${REFUSED}) exit 1 ;; esac
  done
  echo 'memfs-doctor: ${what} refused, because the check cannot start. Ask the person to install Node 20.19 or later and run: memfs-doctor install' >&2
  exit 1
}

`;

/** Whether the files can wait for commit-msg. Husky may not call that hook, and Letta's check must follow ours. */
const canWait = ({ husky, keepLettaHook }: InstallRecord): boolean => !husky && !keepLettaHook;

const CHECK_OR_WAIT = `# With no editor to come, commit-msg follows at once, and one start of Node does for the files and the message.
[ "$GIT_EDITOR" = : ] && [ -x "$here/commit-msg" ] && { read -r line; read -r line; } <"$here/commit-msg" &&
  [ "$line" = ${shellWord(SIGNATURE)} ] || check pre-commit
`;

const IS_LETTA = `# Letta writes its hook again at every start, so whose hook this is can only be told now.
is_letta() {
  for _ in 1 2 3 4 5; do
    read -r line
    case $line in '${LETTA_MARK}'*) return 0 ;; esac
  done
  return 1
}

`;

function preCommit(record: InstallRecord, adopted: string): string {
  const ours = canWait(record) ? CHECK_OR_WAIT : "check pre-commit\n";
  if (record.husky) return script(check(record, "commit"), adopted, ours);
  const replacesLetta = !record.keepLettaHook && record.prefixes.includes("");
  return script(
    check(record, "commit"),
    IS_LETTA,
    "# Other hooks go first, because they may stage more.\n",
    adopted,
    userHook(record, "pre-commit"),
    `[ ! -x "$next" ] || is_letta <"$next" || "$next" "$@" || exit\n`,
    ours,
    replacesLetta ? "" : `[ ! -x "$next" ] || ! is_letta <"$next" || "$next" "$@" || exit\n`,
  );
}

const relink =
  (): string => `# A new worktree finds these hooks by an absolute path, which is stale if the repository has moved.
case $1 in 0000000000*)
  for node in ${nodeCandidates()}; do "$node" "$here/../${START}" relink 2>/dev/null && break; done ;;
esac
`;

/** The script for a hook: it runs the user's own and an adopted one, and our check if there is one for that hook. */
export function hookScript(record: InstallRecord, name: string, hasAdopted: boolean): string {
  const pipe = name === "pre-push" || (hasAdopted && HOOKS_WITH_INPUT.includes(name)) ? "feed | " : "";
  const adopted = hasAdopted ? adoptedHook(name) + runNext(pipe) : "";
  if (name === "pre-commit") return preCommit(record, adopted);
  const others = adopted + (record.husky ? "" : userHook(record, name) + runNext(pipe));
  if (name === "commit-msg") {
    const scope = `scope=message\n${canWait(record) ? '[ "$GIT_EDITOR" != : ] || scope=all\n' : ""}`;
    return script(check(record, "commit"), others, scope, 'check commit-msg "$1" $scope\n');
  }
  // Ours goes first, since another hook may upload something.
  if (name === "pre-push")
    return script(FEED, check(record, "push", pipe), '[ -z "$input" ] || check pre-push "$1"\n', others);
  return script(pipe && FEED, name === "post-checkout" ? relink() : "", others);
}
