// Prints the fingerprints of the lines of a harness's template files, for src/layouts/templates.ts.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const options = { entryPoints: ["src/facts/words.ts"], bundle: true, format: "esm", write: false };
const { fingerprintOf } = await import(
  `data:text/javascript,${encodeURIComponent(buildSync(options).outputFiles[0].text)}`
);

const bodies = process.argv.slice(2).map((file) => readFileSync(file, "utf8").replace(/^---\n.*?\n---\n/s, ""));
const fingerprints = [...new Set(bodies.flatMap((body) => body.split("\n")).map(fingerprintOf))].sort();
while (fingerprints.length > 0) console.log(`    ${fingerprints.splice(0, 16).join(" ")}`);
