import {
  coreOf,
  defineRule,
  digits,
  groupBy,
  INDEX,
  largestFiles,
  makeRoom,
  note,
  PRESSURE,
  percentOf,
  shown,
  toneOf,
} from "../src/rule-api.js";

const limits = { ".memfs.config.json": '{ "version": 1, "maxCoreMemoryCharacters": 100 }\n' };

export default defineRule({
  id: "core-pressure",
  level: "warn",
  appliesTo: ({ prompt }) => prompt?.caps !== undefined,
  topic: "core-pressure",
  isAffectedBy: ({ touched, after }) => [...touched].some(after.isCore),
  summary: "Core memory stays under 80% of its cap.",
  why: "At the cap, the next thing that the agent learns is refused or never loaded. It is easier to make room before that.",
  instruction: () =>
    `Move details out of the files that are in every prompt before they reach ${PRESSURE * 100}% of their limit.`,
  examples: {
    bad: { ...limits, "human.md": note("human", "The user", "Likes green tea, black tea and white tea.") },
    good: { ...limits, "human.md": note("human", "The user", "Likes all tea.") },
  },

  *check(memory) {
    const core = coreOf(memory);
    // A file can have two caps, of which the fuller one speaks.
    for (const [path, [gauge]] of groupBy(core.gauges, (each) => each.path)) {
      if (!gauge || toneOf(gauge) !== "warn") continue;
      const { used, cap, unit } = gauge;
      const fill = `is at ${percentOf(gauge)}% of its cap: ${digits(used)} of ${digits(cap)} ${unit}`;
      yield {
        path: path ?? INDEX,
        key: path ? "" : "total",
        message: path ? `${shown(path)} ${fill}` : `core memory ${fill}. Largest: ${largestFiles(core)}`,
        hint: makeRoom(memory, path),
        involves: path ? [] : core.files.map((file) => file.path),
        global: true,
      };
    }
  },
});
