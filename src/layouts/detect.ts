import { LIMITS_FILE } from "../config/limits.js";
import { type Document, documentsOf } from "../markdown/document.js";
import { unquoted } from "../markdown/frontmatter.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import { INDEX, isIndex, isMarkdown, nameOf } from "../util/paths.js";
import { CLAUDE_TYPES, isLayoutName, LAYOUTS, type LayoutName } from "./index.js";

const SAMPLE_SIZE = 24;

/** A software project may keep a MEMORY.md too, and its other Markdown is no memory. */
const PROJECT_FILES = ["package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "pom.xml", "build.gradle"];

/** Notes spread evenly over the memory, so that telling its layout costs the same at any size. */
function sample(tree: Tree, paths: readonly string[]): Document[] {
  const step = Math.ceil(paths.length / SAMPLE_SIZE);
  return documentsOf(
    tree,
    paths.filter((_, index) => index % step === 0),
  );
}

const hasKey = (document: Document, key: string): boolean =>
  document.frontmatter?.lines.some((line) => line.key === key) ?? false;

const hasClaudeType = ({ frontmatter }: Document): boolean =>
  frontmatter?.lines.some(({ key, value }) => key === "type" && CLAUDE_TYPES.includes(unquoted(value))) ?? false;

const hasClaudeName = (path: string): boolean =>
  CLAUDE_TYPES.some((type) => nameOf(path).replace("-", "_").startsWith(`${type}_`));

function withRootIndex(tree: Tree, markdown: readonly string[]): LayoutName | undefined {
  const paths = markdown.filter((path) => !isIndex(path) && !path.startsWith("skills/"));
  const notes = sample(tree, paths);
  const typed = notes.filter(hasClaudeType).length;
  const described = notes.filter((note) => hasKey(note, "description") || hasKey(note, "type")).length;
  const lettaSigns =
    (tree.files.has("persona.md") && tree.files.has("human.md")) ||
    markdown.some((path) => path !== INDEX && isIndex(path));
  if (typed > (lettaSigns ? notes.length : described) / 2) return "claude";
  if (lettaSigns) return "letta";
  if (described === 0 && paths.filter(hasClaudeName).length > paths.length / 2) return "claude";
  return described <= notes.length / 2 && PROJECT_FILES.some((path) => tree.files.has(path)) ? undefined : "letta";
}

export const isGeminiFolder = (dir: string): boolean => /\/\.gemini\/tmp\/[^/]+\/memory$/.test(dir);

function byFiles(tree: Tree): LayoutName | undefined {
  const has = (path: string): boolean => tree.files.has(path);
  const dir = tree.place?.dir.replaceAll("\\", "/") ?? "";
  const lettaFolder = /\/\.letta\/(agents|lc-local-backend\/memfs)\/[^/]+\/memory$/.test(dir);
  if (has(LIMITS_FILE) || has(".letta/config.json") || lettaFolder) return has(INDEX) ? "letta" : "letta-v1";
  if ((has("SOUL.md") && has("AGENTS.md")) || isGeminiFolder(dir)) return "plain";
  if (/\/\.claude\/((projects\/[^/]+\/)?memory|agent-memory[^/]*\/[^/]+)$/.test(dir)) return "claude";

  const markdown = [...tree.files.keys()].filter(isMarkdown).sort();
  if (has(INDEX)) return withRootIndex(tree, markdown);
  const system = sample(tree, markdown.filter(LAYOUTS["letta-v1"].isCore));
  return system.some((document) => hasKey(document, "description")) ? "letta-v1" : undefined;
}

/**
 * The layout of `tree`, given the tree that it follows. When a change is judged, that earlier tree decides, so a
 * commit cannot escape the rules by looking like another layout.
 */
export function detectLayout(tree: Tree, previous: Tree = EMPTY_TREE, judgingChange = false): LayoutName | undefined {
  const [hasIndex, hadIndex] = [tree.files.has(INDEX), previous.files.has(INDEX)];
  const { policy, installedLayout } = tree.place ?? {};
  if (isLayoutName(installedLayout)) return installedLayout;
  if (policy === "shared-memory") return "letta-shared";
  if (policy) return policy === "root-marker" && (hasIndex || hadIndex) ? "letta" : "letta-v1";
  const earlier = judgingChange || (hadIndex && !hasIndex) ? byFiles(previous) : undefined;
  return earlier === "letta-v1" && hasIndex ? "letta" : (earlier ?? byFiles(tree));
}
