import { SETTINGS_FILES } from "../../config/config.js";
import { readLimits } from "../../config/limits.js";
import { readSettings } from "../../config/settings.js";
import { mask } from "../../engine/mask.js";
import { LAYOUT_NAMES } from "../../layouts/index.js";
import type { Layout } from "../../layouts/layout.js";
import { UPGRADE } from "../../layouts/letta-upgrade.js";
import { Signs } from "../../layouts/signs.js";
import { newIndex } from "../../links/index-entries.js";
import { type Document, documentFrom } from "../../markdown/document.js";
import { repairFields } from "../../memory/field-repair.js";
import { contractFor, fieldFaults, isFrozen } from "../../memory/fields.js";
import { Memory, treeOf } from "../../memory/memory.js";
import { create } from "../../memory/rule.js";
import { DoctorError } from "../../util/errors.js";
import { INDEX } from "../../util/paths.js";
import { printable, shown, splice } from "../../util/text.js";
import { applyEdits, emptyPlan, type FileEdit, type Plan } from "../apply.js";
import { withIndexEntries } from "../indexing.js";
import { linkEdits } from "./links.js";
import { collisionsIn, isCopyOf, movesFor, obstaclesIn } from "./moves.js";
import { settingsEdits } from "./settings.js";

const MAX_REASONS = 5;
const RENAME = ". Rename one of the two, and run migrate again";

/** The same files in a given layout, under the settings that they now hold. */
function readAs(layout: Layout, memory: Memory): Memory {
  const { config } = memory;
  const tree = treeOf(memory);
  const rules = config.rules.map(({ id }) => id).filter((id) => !(id in config.settings.customRules));
  const settings = readSettings(tree, { layouts: LAYOUT_NAMES, rules });
  return new Memory(tree, { ...config, layout, settings, limits: readLimits(tree, tree.origin, layout, settings) });
}

function refuseFor(memory: Memory, reasons: readonly string[], next = ""): void {
  if (reasons.length === 0) return;
  const more = reasons.length > MAX_REASONS ? `; and ${reasons.length - MAX_REASONS} more like these` : "";
  throw new DoctorError(mask(`nothing was changed: ${reasons.slice(0, MAX_REASONS).join("; ")}${more}${next}`, memory));
}

/** A v2 memory may have a folder of notes that is named like the old core folder, and that one has an index. */
function isFinished(v1: Memory): boolean {
  const old = v1.markdownPaths.filter(v1.isCore);
  return v1.has(INDEX) && (old.length === 0 || old.some((path) => UPGRADE.pathOf(path) === INDEX));
}

/** An index has no frontmatter, so what that said becomes its first lines. */
function asIndex({ text, frontmatter, body }: Document): string {
  if (!frontmatter?.closing || !frontmatter.hasFields) return text.replace(/^---\n/, "***\n");
  const lines = frontmatter.lines.map((line) => line.text.replace(/^description: *[>|]?[+-]?/, "").trim());
  return `${lines.filter(Boolean).join("\n")}\n\n${body}`.trimStart();
}

/** A note as v2 reads it: with LF line ends, a name and a description. `oldPath` is where it was. */
function asV2({ path, text }: Document, oldPath: string): string {
  const old = documentFrom(path, text.replace(/\r\n?/g, "\n"));
  const obsolete = contractFor(UPGRADE.from, oldPath)?.optional ?? [];
  const dropped = (old.frontmatter?.hasFields ? old.frontmatter.lines : [])
    .filter(({ key, text }) => obsolete.includes(key) && !/^\s/.test(text))
    .map(({ start, next }) => ({ start, end: next, text: "" }));
  const note = documentFrom(path, splice(old.text, dropped));
  const contract = contractFor(UPGRADE.to, path);
  if (!contract) return asIndex(note);
  if (fieldFaults(note, contract).length === 0) return note.text;

  const repaired = splice(note.text, [repairFields(note, contract)]);
  const name = printable(UPGRADE.nameOf(path));
  const isNamed =
    note.frontmatter?.hasFields && note.frontmatter.lines.some(({ key, value }) => /^name$/i.test(key) && value);
  return isNamed || !name ? repaired : repaired.replace(/^name: .*/m, () => `name: ${name}`);
}

/** Moves the files, and gives the notes their new links and frontmatter. */
function converted(start: Plan, v2: Memory, moves: ReadonlyMap<string, string>): Plan {
  const v1 = start.repaired;
  const frozen = v1.documents(v1.markdownPaths).filter((document) => isFrozen(v1.layout, document));
  const protectedPaths = frozen.map(({ path }) => moves.get(path) ?? path);
  const moved = applyEdits(start, [
    ...settingsEdits(v1, moves, protectedPaths),
    ...Array.from(moves, ([path, to]): FileEdit => ({ kind: "move", path, to })),
    ...linkEdits(v1, moves, v2.isGoverned),
  ]);
  const notes = moved.repaired.documents(moved.repaired.markdownPaths.filter(v2.isGoverned));
  const rewritten = (note: Document): FileEdit => {
    const { path } = note;
    return { kind: "convert", path, text: asV2(note, moved.moves.get(path) ?? path) };
  };
  return applyEdits(moved, notes.map(rewritten));
}

/** What stands at a new path is set aside while the plan is made, and must turn out to be a killed run's copy. */
function resumed(v1: Memory, v2: Memory, moves: ReadonlyMap<string, string>): Plan {
  const occupied = [...moves].filter(([, to]) => v1.has(to));
  const setAside = occupied.map(([, path]): FileEdit => ({ kind: "remove", path }));
  const plan = converted(applyEdits(emptyPlan(v1), setAside), v2, moves);
  const restored = occupied.map(([from, path]): FileEdit => {
    const [found, planned] = [v1.document(path), plan.repaired.document(path) as Document];
    const isCopy = found && isCopyOf(found, planned);
    refuseFor(v1, isCopy ? [] : [`${shown(from)} would become ${shown(path)}, which exists`], RENAME);
    return { kind: "write", path, bytes: (found as Document).bytes };
  });
  return applyEdits(plan, restored);
}

function withIndexes(plan: Plan): Plan {
  const { repaired: memory } = plan;
  const notes = memory.markdownPaths.filter(memory.isGoverned);
  const root = memory.has(INDEX) ? [] : [create(INDEX, newIndex(memory, "", notes))];
  return withIndexEntries(applyEdits(plan, root), notes, () => true);
}

/**
 * The root index switches the layout, so it is the last new file: until then the old core is in the prompt, and from
 * then on its copy. The settings change before a note loses `read_only`. The old core, the sign of unfinished work, goes last.
 */
function inSafeOrder(plan: Plan): Plan {
  const rank = (path: string): number =>
    SETTINGS_FILES.includes(path) ? 0 : path === INDEX || plan.original.isCore(path) ? 2 : 1;
  return { ...plan, changes: new Map([...plan.changes].sort(([a], [b]) => rank(a) - rank(b))) };
}

/** Plans the step from Letta's v1 to v2, or the rest of it. It throws if that cannot be done without loss. */
export function planMigration(memory: Memory): Plan {
  const { from, to } = UPGRADE;
  const isOther = memory.layout !== from && memory.layout !== to;
  refuseFor(memory, isOther ? [`migrate converts ${from.title}, and this is ${memory.layout.title}`] : []);
  refuseFor(memory, [UPGRADE.obstacle(new Signs(treeOf(memory))) ?? []].flat());
  const [v1, v2] = [readAs(from, memory), readAs(to, memory)];
  const problems = [...v2.limits.problems, ...v2.settings.problems].filter(({ mild }) => !mild);
  refuseFor(
    memory,
    problems.map(({ path, message }) => `${path} ${message}`),
  );
  if (isFinished(v1)) return emptyPlan(v2);

  const moves = movesFor(v1, v2);
  refuseFor(memory, collisionsIn(v1, moves), RENAME);
  refuseFor(memory, obstaclesIn(v1, v2, moves));
  const moved = resumed(v1, v2, moves);
  const plan = withIndexes({ ...moved, repaired: readAs(to, moved.repaired) });
  const locked = [...plan.changes.keys()].filter((path) => !v1.isWritable(path));
  refuseFor(
    memory,
    locked.map((path) => `${shown(path)} is write-protected, or a file that git ignores is in its place`),
  );
  return inSafeOrder(plan);
}
