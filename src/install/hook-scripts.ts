import { START } from "../util/program.js";
import { shellWord } from "../util/shell.js";
import { PASSED, REFUSED } from "./hook-paths.js";
import type { InstallRecord } from "./record.js";
import { nodeCandidates, QUIET_NODE } from "./runtime.js";

/** How Letta signs its hook, in the first lines. */
export const LETTA_MARK = "# Installed by Letta Code";

const HEADER =
  "#!/bin/sh\n# Written by `memfs-doctor install`, and removed by `memfs-doctor uninstall`.\nhere=${0%/*}\n";

const userHook = ({ userHooks }: InstallRecord, name: string): string =>
  userHooks ? shellWord(`${userHooks}/${name}`) : `"$here/../../hooks/${name}"`;

const guard = ({ prefixes }: InstallRecord): string => `
guard() {
  for node in ${nodeCandidates()}; do
    ${QUIET_NODE} "$node" "$here/../${START}" pre-commit ${prefixes.map(shellWord).join(" ")} >&2 2>/dev/null
    case $? in ${PASSED}) return 0 ;; ${REFUSED}) exit 1 ;; esac
  done
  echo 'memfs-doctor: commit refused, because the check cannot start. Ask the person to install Node 20.19 or later and run: memfs-doctor install' >&2
  exit 1
}
`;

export function preCommitScript(record: InstallRecord): string {
  if (record.husky) return `${HEADER}${guard(record)}guard\n`;
  const replacesLetta = !record.keepLettaHook && record.prefixes.includes("");
  return `${HEADER}${guard(record)}
# Letta writes its hook again at every start, so whose hook this is can only be told now.
is_letta() {
  for _ in 1 2 3 4 5; do
    read -r line
    case $line in '${LETTA_MARK}'*) return 0 ;; esac
  done
  return 1
}

next=${userHook(record, "pre-commit")}
if [ ! -x "$next" ]; then
  guard
elif is_letta <"$next"; then
  guard${replacesLetta ? "" : '\n  exec "$next" "$@"'}
else
  # The user's hook goes first, because it may stage more.
  "$next" "$@" || exit
  guard
fi
`;
}

const RELINK = `# A new worktree finds these hooks by an absolute path, which is stale if the repository has moved.
case $1 in 0000000000*)
  for node in NODES; do "$node" "$here/../${START}" relink 2>/dev/null && break; done ;;
esac
`;

export function shimScript(record: InstallRecord, name: string): string {
  const relink = name === "post-checkout" ? RELINK.replace("NODES", nodeCandidates) : "";
  return `${HEADER}${relink}next=${userHook(record, name)}\n[ ! -x "$next" ] || exec "$next" "$@"\n`;
}
