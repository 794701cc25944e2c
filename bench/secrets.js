// Scores the secret scan in the work tree beside that of a commit, and lists the cases on which they differ.
import { execFileSync } from "node:child_process";
import { dirname, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { NOT_SECRETS, SECRETS } from "../test/secrets/cases.js";
import { fakes } from "../test/secrets/fakes.js";
import { PROSE } from "../test/secrets/prose.js";
import { KNOWN_FAILURES, SCORED } from "../test/secrets/scored.js";

const { values: options } = parseArgs({
  options: {
    base: { type: "string", default: "HEAD" },
    seeds: { type: "string", default: "20" },
    misses: { type: "boolean", default: false },
  },
});
const seeds = Array.from({ length: Number(options.seeds) }, (_, index) => (index + 1) * 7919);

/** `findSecrets` as it is in a commit, or else in the work tree. */
async function scanOf(commit) {
  const read = ({ path }) => ({
    contents: execFileSync("git", ["show", `${commit}:${relative(".", path).replaceAll("\\", "/")}`]),
    loader: "ts",
  });
  const plugins = commit ? [{ name: "git", setup: (bundler) => readFrom(bundler, read) }] : [];
  const settings = { bundle: true, write: false, format: "esm", platform: "node", packages: "external", plugins };
  const { outputFiles } = await build({ entryPoints: ["./src/secrets/scan.ts"], ...settings });
  return (await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`))
    .findSecrets;
}

/** The commit may have files that the work tree lacks, so imports are resolved without the disk. */
function readFrom(bundler, read) {
  bundler.onResolve({ filter: /^\./ }, ({ path, importer }) => ({
    path: resolve(importer ? dirname(importer) : ".", path.replace(/\.js$/, ".ts")),
  }));
  bundler.onLoad({ filter: /\.ts$/ }, read);
}

/** For how many seeds the scan misses a secret of the case, or reports something else in it. */
function failures(findSecrets, template) {
  return seeds.filter((seed) => {
    const { path, text, secrets } = fakes(seed).fill(template);
    const found = findSecrets(text, path).map(({ start, end }) => text.slice(start, end));
    return found.length !== secrets.length || secrets.some((secret, index) => !found[index].includes(secret));
  }).length;
}

function share(cases, side, isWanted) {
  const failed = cases.reduce((total, each) => total + each[side], 0) / (cases.length * seeds.length);
  return `${(100 * (isWanted ? 1 - failed : failed)).toFixed(1)}%`;
}

const [base, work] = await Promise.all([scanOf(options.base), scanOf()]);
const basics = Object.values({ ...SECRETS, ...NOT_SECRETS, ...PROSE }).flat();
const groups = { "basic cases": basics, ...SCORED, "known failures": KNOWN_FAILURES };
const cases = Object.entries(groups).flatMap(([group, templates]) =>
  templates.map((template) => ({ group, template, before: failures(base, template), after: failures(work, template) })),
);

for (const { template, before, after } of cases) {
  const change = after > before ? "worse " : after < before ? "better" : "same  ";
  if (options.misses ? after > 0 : after !== before)
    console.log(`${change} fails ${before} -> ${after} of ${seeds.length}: ${JSON.stringify(template).slice(0, 110)}`);
}

function row(chosen) {
  const column = (isWanted) => {
    const some = chosen.filter(({ template }) => template.includes("⟦") === isWanted);
    return some.length
      ? `${share(some, "before", isWanted)} -> ${share(some, "after", isWanted)} of ${some.length}`
      : "";
  };
  return { recall: column(true), "false alarms": column(false) };
}

const rows = Object.keys(groups).map((name) => [name, row(cases.filter(({ group }) => group === name))]);
console.log(`\n${options.base} -> work tree`);
console.table(Object.fromEntries([...rows, ["all", row(cases)]]));
