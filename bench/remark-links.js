// remark-validate-links on the current folder. Only under unified-engine does it check anchors in other files.
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import remarkValidateLinks from "remark-validate-links";
import { unified } from "unified";
import { engine } from "unified-engine";

const processor = unified().use(remarkParse).use(remarkStringify);
const plugins = [remarkFrontmatter, [remarkValidateLinks, { repository: false }]];

engine(
  { processor, plugins, files: ["."], extensions: ["md"], out: false, quiet: true, frail: true },
  (error, code, context) => {
    if (error) throw error;
    console.log(`${context.files.length} files`);
    process.exitCode = code;
  },
);
