import type { Rule } from "../src/rule-api.js";
import brokenAnchor from "./broken-anchor.js";
import brokenLink from "./broken-link.js";
import config from "./config.js";
import conflictMarkers from "./conflict-markers.js";
import corePressure from "./core-pressure.js";
import coreSize from "./core-size.js";
import debris from "./debris.js";
import encoding from "./encoding.js";
import fileSize from "./file-size.js";
import frontmatter from "./frontmatter.js";
import hiddenText from "./hidden-text.js";
import indexChain from "./index-chain.js";
import indexFrontmatter from "./index-frontmatter.js";
import maxDepth from "./max-depth.js";
import nameCollision from "./name-collision.js";
import readOnly from "./read-only.js";
import regularFile from "./regular-file.js";
import rewrite from "./rewrite.js";
import rootIndex from "./root-index.js";
import secret from "./secret.js";
import skillFrontmatter from "./skill-frontmatter.js";
import skillLayout from "./skill-layout.js";
import stalePath from "./stale-path.js";
import unindexed from "./unindexed.js";

/** In the order of the reference and of the system-prompt section. */
export const RULES: readonly Rule[] = [
  rootIndex,
  indexFrontmatter,
  frontmatter,
  encoding,
  indexChain,
  skillLayout,
  skillFrontmatter,
  maxDepth,
  fileSize,
  coreSize,
  regularFile,
  readOnly,
  config,
  secret,
  conflictMarkers,
  nameCollision,
  hiddenText,
  brokenLink,
  brokenAnchor,
  unindexed,
  stalePath,
  debris,
  corePressure,
  rewrite,
];

export const RULE_IDS = RULES.map(({ id }) => id);
