import {
  type CoreFile,
  coreOf,
  type Document,
  defineRule,
  describeDropped,
  digits,
  groupBy,
  INDEX,
  largestFiles,
  listed,
  makeRoom,
  note,
  overLimit,
  shown,
} from "../src/rule-api.js";

const limits = { ".memfs.config.json": '{ "version": 1, "maxCoreMemoryCharacters": 100 }\n' };
const teas = "Likes green tea at nine, black tea at four and white tea at night.";

export default defineRule({
  id: "core-size",
  level: "block",
  appliesTo: ({ prompt }) => prompt?.caps !== undefined,
  topic: "core-pressure",
  isAffectedBy: ({ touched, after }) => [...touched].some(after.isCore),
  summary: "Core memory, the files that are in every prompt, fits the caps of its harness.",
  why: "Letta's server refuses a push over the cap. Claude Code never loads the end of a long index, and OpenClaw and Codex drop the middle of a long file.",
  instruction(memory) {
    const { caps } = memory.limits;
    const { prompt, index } = memory.layout;
    if (caps.lines && caps.file) {
      return `Only the first ${caps.lines} lines and ${digits(caps.file)} characters of ${INDEX} are loaded. Keep it to one short line for each note.`;
    }
    const own = Object.entries(caps.byPath ?? {}).map(([path, cap]) => `${path} to ${digits(cap)}`);
    const sizes = [
      caps.file && `each to ${digits(caps.file)}`,
      ...own,
      caps.total && `all together to ${digits(caps.total)}`,
    ];
    const names = listed(memory.markdownPaths.filter(memory.isCore).sort().map(shown), 10);
    const which = index === "chain" ? "The .md files at the root" : `Your main files${names && ` (${names})`}`;
    const harm = prompt?.load ? " Text past that is never loaded." : "";
    return `${which} are in every prompt. In characters, keep ${sizes.filter(Boolean).join(", ")}, and put the rest in other notes.${harm}`;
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

  *check(memory) {
    const core = coreOf(memory);
    const over = groupBy(
      core.gauges.filter(({ used, cap }) => used > cap),
      ({ path }) => path,
    );
    const unloaded = ({ path, dropped }: CoreFile): string[] =>
      dropped ? [describeDropped(memory.document(path) as Document, dropped)] : [];

    for (const file of core.files) {
      const [gauge] = over.get(file.path) ?? [];
      if (!gauge) continue;
      const { path, dropped } = file;
      const size = `${digits(gauge.used)} ${gauge.unit}, ${digits(gauge.used - gauge.cap)} over the limit of ${digits(gauge.cap)}`;
      yield {
        path,
        start: dropped?.start,
        // What is added at the end of a file that is cut there is lost anew.
        key: memory.document(path)?.text.trimEnd().slice(-80).split("\n").at(-1),
        message: [`${shown(path)} has ${size}`, ...unloaded(file)].join(". Never loaded: "),
        hint: makeRoom(memory, path),
        global: true,
      };
    }

    const [total] = over.get(undefined) ?? [];
    if (!total) return;
    const squeezed = core.files.filter(({ path }) => !over.has(path));
    const losses = squeezed.flatMap((file) =>
      unloaded(file).map((part) => `. Never loaded of ${shown(file.path)}: ${part}`),
    );
    yield {
      path: INDEX,
      key: "total",
      message: `core memory has ${overLimit(total.used, total.cap)}. Largest: ${largestFiles(core)}${losses.join("")}`,
      hint: makeRoom(memory),
      involves: core.files.map(({ path }) => path),
      global: true,
    };
  },
});
