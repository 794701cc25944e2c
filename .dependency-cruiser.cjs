// Each layer may import only those before it. docs/architecture.md says what each is for.
const inSource = (names) => names.split(" ").map((name) => `src/${name}`);
const LAYERS = [
  ...inSource("version.ts util/ secrets/ tree/ git/ markdown/ layouts/ facts/ config/ memory/ links/ rule-api.ts"),
  "rules/",
  ...inSource("index/ engine/ edit/ journal/ install/ harness/ workspace/ history/ remind/ report/ api/ index.ts cli/"),
];

const anyOf = (paths) => `^(${paths.join("|")})`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid("imports-point-one-way", { path: `^${layer}` }, { path: anyOf(LAYERS.slice(index + 1)) }),
    ),
    forbid("no-circles", {}, { circular: true }),
    forbid("every-file-is-in-a-layer", {}, { path: "^(src|rules)/", pathNot: anyOf(LAYERS) }),
    forbid("rules-use-only-the-rule-api", { path: "^rules/(?!index\\.ts)" }, { pathNot: "^src/rule-api\\.ts" }),
    forbid("the-engine-is-handed-its-rules", { path: "^src/(engine|edit|journal)/" }, { path: "^rules/" }),
    // What prints can reach a memory's text only through src/api/, where the types allow none that is not masked.
    forbid(
      "output-sees-only-masked-text",
      { path: "^src/(report|cli)/" },
      { path: "^src/(tree|git|markdown|memory|links|index|edit|journal|workspace|history)/" },
    ),
  ],
  options: { parser: "swc", doNotFollow: "node_modules", includeOnly: "^(src|rules)/" },
};
