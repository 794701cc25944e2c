import { gitClient } from "./client.js";
import type { Repository } from "./repository.js";

/** The first line of each commit's message, with its id as short as those given. */
export async function subjectsOf(
  { cwd }: Repository,
  ids: readonly string[],
): Promise<[id: string, subject: string][]> {
  if (ids.length === 0) return [];
  const { all } = await gitClient(cwd).log({
    format: { id: "%H", subject: "%s" },
    "--no-walk": "unsorted",
    "--no-show-signature": null,
    ...Object.fromEntries(ids.map((id) => [id, null])),
  });
  return all.map(({ id, subject }) => [id.slice(0, ids[0]?.length), subject]);
}
