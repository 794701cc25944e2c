import { RULES } from "../../rules/index.js";
import { type Masked, mask } from "../engine/mask.js";
import { patternRule } from "../engine/pattern-rules.js";
import { LAYOUTS } from "../layouts/index.js";
import type { Files, Rule } from "../memory/rule.js";
import type { RuleText } from "../report/explain.js";
import { groupBy } from "../util/collections.js";
import { DoctorError, unlessUnreadable } from "../util/errors.js";
import { didYouMean, shown } from "../util/text.js";
import { memoryIn } from "../workspace/open.js";

const safe = (text: string): Masked => mask(text, []);

function textOf({ id, level, summary, why, repair, examples, appliesTo }: Rule): RuleText {
  const layouts = LAYOUTS.filter((layout) => appliesTo?.(layout) ?? true);
  const byLevel = groupBy(layouts, ({ levels }) => levels?.[id] ?? level);
  const filesOf = (files: Files): RuleText["examples"][number]["files"] =>
    Object.entries(files).map(([path, text]) => ({ path: safe(path), text: safe(text) }));
  return {
    id: safe(id),
    level,
    summary: safe(summary),
    why: safe(why ?? ""),
    repair: repair === undefined ? undefined : safe(repair),
    levels: Array.from(byLevel, ([level, its]) => ({ level, layouts: its.map(({ name }) => name) })),
    examples: (["before", "bad", "good"] as const).flatMap((kind) =>
      examples?.[kind] ? { kind, files: filesOf(examples[kind]) } : [],
    ),
  };
}

/** Our rules and those in the settings of the memory in `dir`, or the one with this id. */
export function explain(id?: string, { dir }: { dir?: string | undefined } = {}): RuleText[] {
  const memory =
    dir === undefined
      ? undefined
      : unlessUnreadable(
          () => memoryIn(dir),
          () => undefined,
        );
  const own = memory?.settings.customRules ?? {};
  const all = [...RULES, ...Object.entries(own).map(([name, rule]) => patternRule(name, rule))];
  const rules = all.filter((rule) => id === undefined || rule.id === id);
  if (rules.length > 0 || id === undefined) return rules.map(textOf);
  const ids = all.map((rule) => rule.id);
  throw new DoctorError(`there is no rule ${shown(id)}${didYouMean(id, ids)}. To list them, run: memfs-doctor explain`);
}
