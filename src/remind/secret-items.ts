// A secret that a turn wrote is the agent's to take out. Any other is the person's to move.

import { type Detection, inOrder } from "../engine/detection.js";
import { asName, asNames, type Masked, mask, masked } from "../engine/mask.js";
import type { Memory } from "../memory/memory.js";
import { groupBy, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { type Call, fileKey } from "./conversations.js";
import type { Item, SecretFile } from "./item.js";
import { statusLine } from "./item.js";

/** No reminder has room for more of one file's. */
const MAX_DETAILS = 10;

/** Every secret, by file, for `bySecretAge` to word. `committed` are those in HEAD, even if no note holds them now. */
export function secretItem(
  memory: Memory,
  present: readonly Detection[],
  committed: readonly string[] = [],
): Item | undefined {
  const inHead = new Set(committed);
  const byPath = groupBy(inOrder(present), ({ problem }) => problem.path);
  const secretFiles = unique([...byPath.keys(), ...inHead]).map((path): SecretFile => {
    const [own, isCommitted] = [byPath.get(path) ?? [], inHead.has(path)];
    const shown = own[0]?.finding().path ?? mask(path, memory);
    const details = own.slice(0, MAX_DETAILS).map(({ finding }) => {
      const { line, message } = finding();
      return masked`${asName(shown)}:${line}: ${message}${isCommitted && masked` (committed)`}`;
    });
    const keys = own.map((_, index) => digest(`secret ${path} ${index}`));
    return { file: fileKey(path), path: shown, keys, details, isCommitted };
  });
  return secretFiles.length > 0
    ? { kind: "secret", paths: [], keys: [], heading: masked``, details: [], secretFiles }
    : undefined;
}

function newSecrets(files: readonly SecretFile[], isNew: (key: string) => boolean): Item {
  const rotate = files.some(({ isCommitted }) => isCommitted);
  return {
    kind: "secret",
    paths: files.map(({ path }) => path),
    files: files.map(({ file }) => file),
    keys: files.flatMap(({ keys }) => keys.filter(isNew)),
    heading: masked`SECRET IN MEMORY. Replace each with a reference, such as an environment variable's name or a vault entry.${rotate && masked` A committed one stays in the history: tell the person to rotate it.`}`,
    details: files.flatMap(({ details }) => details),
    total: files.flatMap(({ keys }) => keys).length,
  };
}

function oldSecrets(files: readonly SecretFile[], dir: Masked): Item {
  const paths = files.map(({ path }) => path);
  const names = asNames(paths);
  const where = files.some(({ keys }) => keys.length > 0) ? names : masked`the last commit of ${names}`;
  return {
    kind: "secret",
    isAdvice: true,
    mild: true,
    paths,
    keys: files.map(({ file, keys }) => digest(`old secret ${file} ${keys.length > 0}`)),
    heading: masked`An older secret is in ${where}. It is the person's to move or rotate, so there is nothing for you to do. Do not copy it.`,
    details: [],
    notice: masked`an older secret is in ${where}. For the next step, run: ${statusLine(dir)}`,
  };
}

/** For each secret's key, whether a turn wrote it. That is settled when it is first seen. */
type SecretAges = Record<string, boolean>;

/**
 * The observed items, with the new secrets as an urgent item and the old ones as advice. Until one call has checked the
 * whole memory, nothing is `known`, and all count as old.
 */
export function bySecretAge(
  { dir, items, isWhole }: { dir: Masked; items: Item[]; isWhole: boolean },
  edited: ReadonlySet<string>,
  known: SecretAges | undefined,
  { at }: Call,
  isFirstSight: boolean,
): { items: Item[]; secrets: SecretAges | undefined } {
  const files = items.flatMap(({ secretFiles = [] }) => secretFiles);
  const wasWritten = ({ file, isCommitted }: SecretFile): boolean =>
    isFirstSight ? !isCommitted : !!known && (at === "turn" || edited.has(file));
  const ages = files.flatMap((file) => file.keys.map((key) => [key, known?.[key] ?? wasWritten(file)]));
  const secrets: SecretAges = { ...(isWhole ? {} : known), ...Object.fromEntries(ages) };
  const isNew = (key: string): boolean => !!secrets[key];
  const byAge = groupBy(files, ({ keys }) => keys.some(isNew));
  const worded = Array.from(byAge, ([areNew, own]) => (areNew ? newSecrets(own, isNew) : oldSecrets(own, dir)));
  return {
    items: [...items.filter(({ secretFiles }) => !secretFiles), ...worded],
    secrets: known || isWhole ? secrets : undefined,
  };
}
