import { cappedIndex } from "../src/layouts/first-lines.js";
import { coreOf, largestFiles, makeRoom } from "../src/memory/core.js";
import { defineRule, note } from "../src/memory/rule.js";
import { INDEX } from "../src/util/paths.js";
import { count, digits, listed, overLimit, shown } from "../src/util/text.js";

const limits = { ".memfs.config.json": '{ "version": 1, "maxCoreMemoryCharacters": 100 }\n' };
const teas = "Likes green tea at nine, black tea at four and white tea at night.";

export default defineRule({
  id: "core-size",
  level: "block",
  levels: { claude: "error" },
  layouts: ["letta", "claude"],
  summary:
    "Core memory fits its cap: 65,536 characters by default in Letta; 200 lines and 25,000 characters of MEMORY.md in Claude Code.",
  why: "Core memory is in every prompt. Letta's server refuses a push over the cap, and Claude Code never loads the rest of the index.",
  instruction({ layout: { indexCap }, limits: { maxCoreMemoryCharacters = 0 } }) {
    return indexCap
      ? `Only the first ${indexCap.lines} lines and ${digits(indexCap.characters)} characters of MEMORY.md are loaded. Keep it to one short line for each note.`
      : `The .md files at the root are in every prompt. Keep them to ${digits(maxCoreMemoryCharacters)} characters in all, and put the rest in folders.`;
  },
  examples: {
    bad: { ...limits, "human.md": note("human", "The user", teas) },
    good: {
      ...limits,
      "MEMORY.md": "[Tea](tea/)\n",
      "human.md": note("human", "The user", "Likes tea."),
      "tea/MEMORY.md": `${teas}\n`,
    },
  },

  *check({ memory, scope }) {
    if (!scope.includesCore) return;
    const core = coreOf(memory);
    const [gauge] = core.gauges;
    const paths = core.files.map(({ path }) => path);
    if (!gauge || gauge.used <= gauge.cap) return;
    const index = memory.layout.indexCap && memory.document(INDEX);
    if (!index) {
      const message = `core memory has ${overLimit(gauge.used, gauge.cap)}. Largest: ${largestFiles(core)}`;
      return yield { path: INDEX, message, hint: makeRoom(memory), involves: paths };
    }
    const { lines = 0, start = 0, lastLine } = cappedIndex(index).dropped ?? {};
    const entries = index.sites.filter((site) => site.start >= start).map(({ url }) => shown(url));
    const size = `${digits(gauge.used)} ${gauge.unit}, ${digits(gauge.used - gauge.cap)} over the limit of ${digits(gauge.cap)}`;
    const names = entries.length > 0 ? `, with the entries for ${listed(entries, 12)}` : "";
    yield {
      path: INDEX,
      start,
      key: lastLine,
      message: `MEMORY.md has ${size}. Never loaded: its last ${count(lines, "line")}${names}`,
      hint: makeRoom(memory),
    };
  },
});
