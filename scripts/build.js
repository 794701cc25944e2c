// Bundles the package into dist/, with every library inside, so that an install has no dependencies.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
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
};
const BUILD = JSON.stringify({ version, id });
const cjs = { format: "cjs", outExtension: { ".js": ".cjs" }, define: { BUILD, BUNDLE_FOLDER: "__dirname" } };
const esm = {
  format: "esm",
  define: { BUILD },
  banner: {
    js: [
      'import { createRequire as requireFrom } from "node:module";',
      'import { fileURLToPath as pathOfUrl } from "node:url";',
      "const require = requireFrom(import.meta.url);",
      'const BUNDLE_FOLDER = pathOfUrl(new URL("runtime", import.meta.url));',
    ].join(""),
  },
};

// A library that src/util/lazy.ts loads is a file of its own, so that a run that does not need it does not even read it.
const libraries = Array.from(read("src/util/lazy.ts").matchAll(/require\("(?!node:)(.+)"\)/g), ([, name]) => name);
const loadedLater = {
  name: "libraries",
  setup({ onResolve, onLoad }) {
    // So is the search for secrets, which is a quarter of the program, and which a quiet turn does not need.
    onResolve({ filter: /\/secrets\/scan\.js$/ }, () => ({ path: "scan", namespace: "later" }));
    onLoad({ filter: /^scan$/, namespace: "later" }, () => ({
      contents: 'export const findSecrets = (...input) => require("./secrets.cjs").findSecrets(...input);',
    }));
    onResolve({ filter: new RegExp(`^(${libraries.join("|")})$`) }, ({ path }) => ({
      path: `./${basename(path)}.cjs`,
      external: true,
    }));
    onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path }) => ({ path, external: true }));
  },
};

// yargs asks where it is, as an ES module does.
const withOwnUrl = {
  define: { "import.meta.url": "ownUrl" },
  banner: { js: 'const ownUrl = require("node:url").pathToFileURL(__filename).href;' },
};

const FREQUENT = ["remind", "guard", "check"];

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  // dist/runtime/ is the whole command, and is what `install` copies.
  build({
    ...common,
    ...cjs,
    entryPoints: {
      hook: "src/cli/hook-entry.ts",
      main: "src/cli/main.ts",
      secrets: "src/secrets/scan.ts",
      start: "src/cli/start.ts",
      // Harness entries name this file for the guard.
      guard: "src/cli/start.ts",
      filter: "src/cli/guard-entry.ts",
      plugin: "src/cli/plugin-entry.ts",
    },
    outdir: "dist/runtime",
    plugins: [loadedLater],
  }),
  // Loading costs as much as the work, and follows a bundle's size.
  ...FREQUENT.map((name) => {
    const contents = `import command from "./${name}.js"; import { runAlone } from "./run.js";
      runAlone(command, () => require("./main.cjs"));`;
    const stdin = { contents, resolveDir: "src/cli" };
    return build({ ...common, ...cjs, stdin, outfile: `dist/runtime/${name}-command.cjs`, plugins: [loadedLater] });
  }),
  ...libraries.map((name) => {
    const stdin = { contents: `module.exports = require("${name}")`, resolveDir: "." };
    return build({
      ...common,
      ...cjs,
      ...(name === "yargs" && withOwnUrl),
      stdin,
      outfile: `dist/runtime/${basename(name)}.cjs`,
    });
  }),
  // Whole, so that a harness can bundle it again.
  build({ ...common, ...esm, entryPoints: ["src/index.ts"], outfile: "dist/index.js" }),
]);

// Node reads a file of ASCII twice as fast. esbuild has escaped everything else but regular expressions.
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
for (const bundle of ["hook", "main", "secrets", ...FREQUENT.map((name) => `${name}-command`)].map(
  (name) => `dist/runtime/${name}.cjs`,
))
  writeFileSync(bundle, read(bundle).replace(/[\u0080-\uffff]/g, escaped));

// A rule's syntax tree has these types, which are shipped too, so that a user need not install them.
const TYPES = ["mdast", "unist"];
const inputs = [
  ...results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  ...TYPES.map((name) => `node_modules/@types/${name}/index.d.ts`),
];
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? read(`${folder}/${file}`) : ""}`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
copyFileSync("docs/settings.schema.json", "dist/schema.json");

execSync("npm exec -- tsc -p scripts/tsconfig.types.json", { stdio: "inherit" });

for (const name of TYPES)
  copyFileSync(`node_modules/@types/${name}/index.d.ts`, `dist/types/src/markdown/${name}.d.ts`);
for (const name of readdirSync("dist/types/src/markdown")) {
  const path = `dist/types/src/markdown/${name}`;
  writeFileSync(path, read(path).replace(/from "(mdast|unist)"/g, 'from "./$1.js"'));
}

// The compiler declares every module that the library uses. Only those that its own types lead to are shipped.
const declarations = new Set([join("dist/types/src/index.d.ts")]);
for (const path of declarations) {
  for (const [, module] of read(path).matchAll(/"(\.[^"]*)\.js"/g))
    declarations.add(join(path, "..", `${module}.d.ts`));
}
for (const name of readdirSync("dist/types", { recursive: true })) {
  if (name.endsWith(".d.ts") && !declarations.has(join("dist/types", name))) rmSync(join("dist/types", name));
}
