// Invented memories for split and migrate, in which each word is unique, so that a lost one shows.
import { posix } from "node:path";
import MarkdownIt from "markdown-it";
import { writePlan } from "../../src/edit/write.js";
import { check } from "../../src/index.js";
import { openFolder } from "../../src/workspace/open.js";
import { openWorkspace } from "../../src/workspace/workspace.js";
import { folder } from "./folder.js";

export function wordSource(first = 0) {
  let next = first;
  return (count = 5) => Array.from({ length: count }, () => `w${next++}z`).join(" ");
}

export const wordsIn = (files) =>
  new Set(
    Object.values(files)
      .join(" ")
      .match(/\bw\d+z\b/g),
  );

export const lostFrom = (before, after) => {
  const kept = wordsIn(after);
  return [...wordsIn(before)].filter((word) => !kept.has(word));
};

export const sections = (words, titles, size) =>
  titles.map((title) => `## ${title}\n\n${words(size / 7)}\n`).join("\n");

export const v1Note = (body, more = "") => `---\ndescription: A note\n${more}---\n${body}\n`;

/** The rules that find something, each as often as it does. */
export const rulesBroken = ({ dir }, layout) =>
  check(dir, { layout })
    .findings.map(({ rule }) => rule)
    .sort();

const markdown = new MarkdownIt({ html: true });

/** The local notes that a file links to, by another parser set-up than the product's. */
export function linksOf(files, path) {
  const hrefs = markdown.render(files[path].replace(/^\ufeff/, "")).matchAll(/href="([^"#:]+\.md)/g);
  return Array.from(hrefs, ([, href]) => posix.join(posix.dirname(path), decodeURIComponent(href)));
}

/** The files within so many links of one. */
export function within(files, path, steps) {
  const near = steps > 0 ? linksOf(files, path).filter((each) => each in files) : [];
  return Object.assign({ [path]: files[path] }, ...near.map((each) => within(files, each, steps - 1)));
}

/** The folder as it is after each step of the real writer, which is what a kill can leave. */
export function statesOnTheWay(files, plan, layout) {
  const { dir, ...memory } = folder(files);
  const planned = plan(openFolder(openWorkspace(dir), { layout }));
  const state = { ...files };
  return writePlan(dir, planned).written.map((path) => {
    if (memory.has(path)) state[path] = memory.read(path);
    else delete state[path];
    return { ...state };
  });
}
