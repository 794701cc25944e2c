import { simpleGit } from "../util/lazy.js";
import { git, gitFields, gitProgram } from "./git.js";
import { memoryPathspec, type Repository } from "./repository.js";

export interface Message {
  commit: string;
  text: string;
}

/** The messages of the commits that `selection` names, oldest first. In a subfolder, of those that touch the memory. */
export function messagesIn(repository: Repository, selection: readonly string[]): Message[] {
  const format = ["-z", "--format=%H%n%B", "--encoding=UTF-8", "--no-show-signature"];
  const order = ["--full-history", "--topo-order", "--reverse"];
  const args = ["-c", "log.follow=false", "log", ...format, ...order, ...selection, ...memoryPathspec(repository)];
  return gitFields(repository, args).map((field) => {
    const end = field.indexOf("\n");
    return { commit: field.slice(0, end), text: field.slice(end + 1) };
  });
}

/** What git keeps of a message that was typed in an editor: no comments, and not the diff under the scissors line. */
export function cleanedMessage(repository: Repository, text: string): string {
  const [input = ""] = text.split(/^\S+ -{24} >8 -{24}\r?$/m);
  return git(repository, ["stripspace", "--strip-comments"], { input }).toString();
}

/** The first line of each commit's message, with its id as short as those given. */
export async function subjectsOf(
  { cwd }: Repository,
  ids: readonly string[],
): Promise<[id: string, subject: string][]> {
  if (ids.length === 0) return [];
  // Without the permission, simple-git refuses a path with an accent.
  const client = simpleGit().simpleGit({
    baseDir: cwd,
    binary: gitProgram(),
    unsafe: { allowUnsafeCustomBinary: true },
  });
  const { all } = await client.log({
    format: { id: "%H", subject: "%s" },
    "--no-walk": "unsorted",
    "--no-show-signature": null,
    ...Object.fromEntries(ids.map((id) => [id, null])),
  });
  return all.map(({ id, subject }) => [id.slice(0, ids[0]?.length), subject]);
}
