import { namedList } from "../src/engine/mask.js";
import { ALL_LAYOUTS } from "../src/layouts/index.js";
import { candidateLinks, type Link, linksWhere, retarget } from "../src/links/links.js";
import { isLookAlike } from "../src/links/look-alikes.js";
import { successorOf } from "../src/links/moved-target.js";
import { joined } from "../src/links/resolve.js";
import type { Document } from "../src/markdown/document.js";
import { MAX_SITES, needsUnescaping } from "../src/markdown/link-sites.js";
import { type Context, defineRule, MAX_PROBLEMS, note, type Problem, replace } from "../src/memory/rule.js";
import { isIndex, parentOf } from "../src/util/paths.js";
import { digits, shown } from "../src/util/text.js";

const BARE_ADDRESS = /^[\w.+-]+(@)?[\w.-]*\.(?:com|org|net|io|dev|ai)(?:\/|$)/;

function problemWith(document: Document, link: Link, { memory, past }: Context): Problem {
  const { path } = document;
  const { site, written } = link;
  const wiki = site.kind === "wiki";
  const startsAtRoot = wiki || written.startsWith("/") || memory.directories.has(written.split("/")[0] || "/");
  const target = wiki ? written : joined(startsAtRoot && written.includes("/") ? "" : parentOf(path), written);
  const { path: successor, cause, guesses = [] } = successorOf(memory, path, link, past());
  const edit = successor === undefined ? undefined : retarget(document, link, path, successor);
  let hint = `Create ${wiki ? "that note" : shown(target)}, or remove the link`;
  const address = wiki ? null : BARE_ADDRESS.exec(written.slice(0, 100));
  if (address) hint = `Put ${address[1] ? "mailto:" : "https://"} before the address`;
  if (guesses.length > 0) hint = `Change the link to the file that you mean: ${namedList(guesses)}`;
  if (edit) hint = `Change the link to ${shown(edit.text)}`;
  return {
    path,
    start: site.start,
    end: site.end,
    message: `${wiki ? `the note ${shown(target)}` : shown(target)} does not exist${cause ? `: ${cause}` : ""}`,
    hint,
    fix: edit && [replace(path, edit)],
  };
}

const deploy = {
  "ops/MEMORY.md": "- [Deploys](deploy.md)\n",
  "ops/deploy.md": note("deploy", "Releases", "Tag, then push."),
};

export default defineRule({
  id: "broken-link",
  level: "error",
  layouts: ALL_LAYOUTS,
  summary: "Every local link, image and wiki link leads to a file that exists.",
  why: "The agent finds its notes by following links, so a dead one hides the note behind it. It does not block a commit, because agents often write an index before its file.",
  repair:
    "Retargets the link when one file is certain: a rename, the same path in another case, or the only file of that name.",
  instruction: () => "Link to notes by relative path. When you move or delete a note, update the links to it.",
  examples: {
    bad: { "MEMORY.md": "- [Ops](ops/): see [deploys](deploy.md)\n", ...deploy },
    good: { "MEMORY.md": "- [Ops](ops/): see [deploys](ops/deploy.md)\n", ...deploy },
  },

  *check(context) {
    const { memory, scope } = context;
    // A missing index has a rule of its own.
    const isMissingIndex = ({ path }: Document, { written }: Link): boolean => {
      const index = joined(parentOf(path), written);
      return (
        memory.layout.name === "letta" &&
        isIndex(index) &&
        !index.startsWith("skills/") &&
        memory.markdownPaths.some((each) => each.startsWith(index.slice(0, -"MEMORY.md".length)))
      );
    };
    for (const document of scope.linking) {
      const { path, sites } = document;
      const isBroken = (link: Link): boolean =>
        link.missing && !isLookAlike(memory, document, link.site) && !isMissingIndex(document, link);
      const suspects = candidateLinks(memory, document).filter(isBroken).length;
      if (suspects === 0 && sites.length < MAX_SITES && !sites.some(needsUnescaping)) continue;
      const refusal =
        suspects > MAX_PROBLEMS ? `${digits(suspects)} links that seem to lead nowhere` : document.markdown.refusal;
      if (refusal) {
        const message = `the links of ${shown(path)} cannot be checked: it has ${refusal}`;
        yield { path, message, hint: "Split it into simpler notes" };
        continue;
      }
      for (const link of linksWhere(memory, document, isBroken)) yield problemWith(document, link, context);
    }
  },
});
