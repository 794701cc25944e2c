import { TARGETS } from "./targets.js";

const figure = (value) => (Number.isFinite(value) ? value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0) : "-");
const printLine = (name, cells) => console.log(name.padEnd(44) + cells.map((cell) => cell.padStart(13)).join(""));

export const printHeader = () => printLine("", ["median ms", "Node starts", "Node ms", "peak MB", "runs"]);

export function printResults(results) {
  for (const [name, { ms, nodeMs, megabytes, runs, missing, failure }] of results) {
    if (missing) printLine(name, [`missing: ${missing}`]);
    else if (failure) printLine(name, [`FAILED: ${failure}`]);
    else printLine(name, [...[ms, ms / nodeMs, nodeMs, megabytes].map(figure), String(runs)]);
  }
  console.log();
}

export function printTargets(results, { measuredOnly }) {
  for (const { what, bound, limit, unit, value } of TARGETS) {
    const measured = value((name) => results.get(name) ?? {});
    if (Number.isNaN(measured) && measuredOnly) continue;
    const isMet = bound === "at most" ? measured <= limit : measured >= limit;
    const verdict = Number.isNaN(measured) ? "not measured" : isMet ? "met" : "MISSED";
    console.log(`${verdict.padEnd(13)}${what}: ${figure(measured)} ${unit} (${bound} ${limit})`);
  }
}
