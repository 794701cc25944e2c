// The hooks of githooks(5). With `core.hooksPath` set, one without a shim would no longer run.

/** Always given a shim, so that a hook added later, such as Letta's post-commit, runs too. */
export const COMMON_HOOKS = [
  ...["applypatch-msg", "pre-applypatch", "post-applypatch", "pre-merge-commit", "prepare-commit-msg", "commit-msg"],
  ...["post-commit", "pre-rebase", "post-checkout", "post-merge", "pre-push", "post-rewrite", "pre-auto-gc"],
];

/** Run from the git directory, when the repository is pushed to. */
export const RECEIVE_HOOKS = [
  "pre-receive",
  "update",
  "proc-receive",
  "post-receive",
  "post-update",
  "push-to-checkout",
];

/** Given a shim only if the user has them: these run many times a commit, or change what git does by existing. */
export const RARE_HOOKS = [
  ...["reference-transaction", "post-index-change", "sendemail-validate", ...RECEIVE_HOOKS],
  ...["p4-changelist", "p4-prepare-changelist", "p4-post-changelist", "p4-pre-submit"],
];

/** The hooks in which our own checks run. */
export const CHECKING_HOOKS = ["pre-commit", "commit-msg", "pre-push"];

/** Git gives these a list on their standard input. */
export const HOOKS_WITH_INPUT = ["pre-push", "post-rewrite", "pre-receive", "post-receive", "reference-transaction"];

export const isHookName = (name: string): boolean => [CHECKING_HOOKS, COMMON_HOOKS, RARE_HOOKS].flat().includes(name);
