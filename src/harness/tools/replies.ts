// The forms in which harnesses take a hook's answer.
import type { Reply } from "../harness.js";

const withContext = (hookEventName: string, additionalContext: string | undefined): object =>
  additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};

export const byDecision: Reply = ({ reason, context, notice }, { name, isToolCall }) => ({
  ...(reason ? { decision: isToolCall ? "deny" : "block", reason } : withContext(name, context)),
  systemMessage: notice,
});

export const byPermission: Reply = (answer, event) =>
  answer.reason && event.isToolCall
    ? {
        hookSpecificOutput: {
          hookEventName: event.name,
          permissionDecision: "deny",
          permissionDecisionReason: answer.reason,
        },
        systemMessage: answer.notice,
      }
    : byDecision(answer, event);
