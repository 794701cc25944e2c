// Bundles the package into dist/, with every library inside, so that an install has no dependencies.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const { version } = JSON.parse(read("package.json"));
const sources = ["src", "rules"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => read(`${folder}/${name}`)),
);
const id = createHash("sha256")
  .update(version + sources.join())
  .digest("hex")
  .slice(0, 16);

const common = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  minify: true,
  metafile: true,
  // jsonc-parser's CommonJS build hides its requires from a bundler.
  mainFields: ["module", "main"],
  define: { BUILD: JSON.stringify({ version, id }) },
};
const esm = {
  format: "esm",
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/cli/runtime.ts"],
    outfile: "dist/runtime.cjs",
    format: "cjs",
    external: ["./main.js"],
  }),
  build({ ...common, ...esm, entryPoints: ["src/cli/main.ts"], outfile: "dist/main.js" }),
  build({ ...common, ...esm, entryPoints: ["src/index.ts"], outfile: "dist/index.js" }),
]);

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? read(`${folder}/${file}`) : ""}`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
copyFileSync("docs/settings.schema.json", "dist/schema.json");

execSync("npm exec -- tsc -p scripts/tsconfig.types.json", { stdio: "inherit" });
