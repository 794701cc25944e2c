// Libraries that most runs never need. A `require` loads one on first use, which an `import` cannot do for
// synchronous code. The build reads this file to learn which they are.

export const chalk = (): typeof import("chalk") => require("chalk");
export const diff = (): typeof import("diff") => require("diff");
export const dotenv = (): typeof import("dotenv") => require("dotenv");
export const grayMatter = (): typeof import("gray-matter") => require("gray-matter");
export const ignore = (): typeof import("ignore") => require("ignore");
export const jsonc = (): typeof import("jsonc-parser") => require("jsonc-parser");
export const levenshtein = (): typeof import("fastest-levenshtein") => require("fastest-levenshtein");
export const markdownIt = (): typeof import("markdown-it").default => require("markdown-it");
export const re2js = (): typeof import("re2js") => require("re2js");
export const remarkFrontmatter = (): typeof import("remark-frontmatter") => require("remark-frontmatter");
export const remarkParse = (): typeof import("remark-parse") => require("remark-parse");
export const simpleGit = (): typeof import("simple-git") => require("simple-git");
export const unified = (): typeof import("unified") => require("unified");
export const slugger = (): typeof import("github-slugger") => require("github-slugger");
export const momoa = (): typeof import("@humanwhocodes/momoa") => require("@humanwhocodes/momoa");
export const toml = (): typeof import("smol-toml") => require("smol-toml");
export const yargs = (): typeof import("yargs") => require("yargs");

// Node's own modules that load its streams, which takes a fifth of a start.
export const childProcess = (): typeof import("node:child_process") => require("node:child_process");
export const zlib = (): typeof import("node:zlib") => require("node:zlib");
export const url = (): typeof import("node:url") => require("node:url");
export const crypto = (): typeof import("node:crypto") => require("node:crypto");
