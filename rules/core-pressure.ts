import { coreOf, largestFiles, makeRoom, PRESSURE, percentOf, toneOf } from "../src/memory/core.js";
import { defineRule, note } from "../src/memory/rule.js";
import { INDEX } from "../src/util/paths.js";
import { digits } from "../src/util/text.js";

const limits = { ".memfs.config.json": '{ "version": 1, "maxCoreMemoryCharacters": 100 }\n' };

export default defineRule({
  id: "core-pressure",
  level: "warn",
  layouts: ["letta", "claude"],
  summary: "Core memory stays under 80% of its cap.",
  why: "At the cap, the next thing that the agent learns is refused or never loaded. It is easier to make room before that.",
  instruction: () =>
    `Move details out of the files that are in every prompt before they reach ${PRESSURE * 100}% of their limit.`,
  examples: {
    bad: { ...limits, "human.md": note("human", "The user", "Likes green tea, black tea and white tea.") },
    good: { ...limits, "human.md": note("human", "The user", "Likes all tea.") },
  },

  *check({ memory, scope }) {
    if (!scope.includesCore) return;
    const core = coreOf(memory);
    const [gauge] = core.gauges;
    if (!gauge || toneOf(gauge) !== "warn") return;
    const { used, cap, unit } = gauge;
    const fill = `is at ${percentOf(gauge)}% of its cap: ${digits(used)} of ${digits(cap)} ${unit}`;
    yield {
      path: INDEX,
      message: memory.layout.indexCap ? `MEMORY.md ${fill}` : `core memory ${fill}. Largest: ${largestFiles(core)}`,
      hint: makeRoom(memory),
      involves: core.files.map(({ path }) => path),
    };
  },
});
