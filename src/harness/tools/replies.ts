// The two forms in which harnesses take the refusal of a tool call.

export const denyPermission = (reason: string): object => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});

export const deny = (reason: string): object => ({ decision: "deny", reason });
