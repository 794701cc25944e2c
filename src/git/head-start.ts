// The hook's script asks git its first questions while Node is still starting, and pipes the answers in.
import { fieldsOf, PINNED } from "./git.js";
import { STAGED_QUESTIONS } from "./trees.js";

/** Follows each complete answer. No path, and no other field of git's, is a lone slash. */
const END = "/";

export const ASKING_SCRIPT = STAGED_QUESTIONS.map(
  (args) => `git ${PINNED.join(" ")} ${args} && printf '${END}\\0'`,
).join(" &&\n    ");

/** A question that failed, as before the first commit, has no answer here, and is asked again. */
export function answersIn(output: Buffer): Map<string, string[]> {
  const answers = new Map<string, string[]>();
  let fields = fieldsOf(output);
  for (const question of STAGED_QUESTIONS) {
    const end = fields.indexOf(END);
    if (end < 0) break;
    answers.set(question, fields.slice(0, end));
    fields = fields.slice(end + 1);
  }
  return answers;
}
