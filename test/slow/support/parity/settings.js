export const LIMITS_FILE = ".memfs.config.json";

export const limitsText = (limits) => `${JSON.stringify({ version: 1, ...limits })}\n`;

const GLOBS = [
  ...["**", "*", "*.md", "**/*.md", "**/MEMORY.md", "**/t?a.md", "?????.md", "*/*", "*/*/*.md", "**/deep/**"],
  ...["notes/*", "notes/**", "notes", "notes/", "./human.md", "system/*", "reference/**", "skills/**", "*.txt"],
  ...["[ab].md", "{human,persona}.md", "*hidden*", "HUMAN.md", "a+b.md", "**/**/tea.md"],
];

const BAD_GLOBS = ["", "/human.md", "notes\\tea.md", "../x.md", "notes/../x.md", "**.md", "notes/a**", "***", 7, null];

const BAD_LIMITS = [
  ...[{ version: 2 }, { version: "1" }, { version: undefined }, { $schema: "x" }, { maxdepth: 2 }],
  ...[{ maxDepth: -1 }, { maxDepth: 1.5 }, { maxDepth: "2" }, { maxDepth: null }],
  ...[{ maxFileCharacters: 0 }, { maxFileCharacters: null }, { maxCoreMemoryCharacters: 2 ** 53 }],
  ...[{ readOnlyFiles: "x.md" }, { readOnlyFiles: null }, { fileCharacterLimits: {} }, { fileCharacterLimits: [null] }],
  { fileCharacterLimits: [{ pattern: "*.md" }] },
  { fileCharacterLimits: [{ pattern: "*.md", maxCharacters: 0 }] },
  { fileCharacterLimits: [{ pattern: "*.md", maxCharacters: 900, why: "x" }] },
];

const ODD_TEXTS = [
  ...["", "null", "[]", "{", '{ "version": 1, }', '// ours\n{ "version": 1 }', `\ufeff${limitsText({})}`],
  ...['{ "version": 1.0, "maxDepth": 3e0 }', '{ "version": 2, "version": 1 }', '{\r\n"version": 1\r\n}\r\n'],
  "-> data.txt",
];

export function validLimits({ pick, chance, times, below }) {
  const sometimes = (value) => (chance(0.35) ? value : undefined);
  const fileLimit = () => ({ pattern: pick(GLOBS), maxCharacters: pick([null, 40, 300, 25_000]) });
  return limitsText({
    maxDepth: sometimes(below(5)),
    maxFileCharacters: sometimes(pick([60, 300, 30_000])),
    maxCoreMemoryCharacters: sometimes(pick([100, 900, 70_000])),
    fileCharacterLimits: sometimes(times(below(3), fileLimit)),
    readOnlyFiles: sometimes(times(below(3), () => pick(GLOBS))),
  });
}

export const doubtfulLimits = ({ pick }) =>
  pick([
    limitsText(pick(BAD_LIMITS)),
    limitsText(pick(BAD_LIMITS)),
    limitsText({ readOnlyFiles: [pick(BAD_GLOBS)] }),
    limitsText({ fileCharacterLimits: [{ pattern: pick(BAD_GLOBS), maxCharacters: 900 }] }),
    pick(ODD_TEXTS),
  ]);
