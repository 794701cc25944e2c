import {
  BARE_ADDRESS,
  brokenPointers,
  candidateLinks,
  type Document,
  defineRule,
  digits,
  findMovedTarget,
  formerlyNamed,
  isIndex,
  isLookAlike,
  joined,
  type Link,
  linksWhere,
  listed,
  looseName,
  MAX_PROBLEMS,
  MAX_SITES,
  type Memory,
  nameOf,
  needsUnescaping,
  note,
  type Problem,
  parentOf,
  replace,
  retarget,
  shown,
  spellingsOf,
} from "../src/rule-api.js";

function problemWith(memory: Memory, document: Document, link: Link): Problem {
  const { path } = document;
  const { site, written } = link;
  const wiki = site.kind === "wiki";
  const startsAtRoot = wiki || written.startsWith("/") || memory.isFolder(written.split("/")[0] || "/");
  const target = wiki ? written : joined(startsAtRoot && written.includes("/") ? "" : parentOf(path), written);
  const { path: moved, cause, guesses = [] } = findMovedTarget(memory, path, link);
  const edit = moved === undefined ? undefined : retarget(document, link, path, moved);
  let hint = `Create ${wiki ? "that note" : shown(target)}, or remove the link`;
  const address = wiki ? null : BARE_ADDRESS.exec(written.slice(0, 100));
  if (address) hint = `Put ${address[1] ? "mailto:" : "https://"} before the address`;
  else if (guesses.length > 0)
    hint = `If you mean ${listed(guesses.map(shown))}, link to that. If not, remove the link`;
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

/** A missing index has a rule of its own. */
function isMissingIndex(memory: Memory, from: string, { written }: Link): boolean {
  const index = joined(parentOf(from), written);
  if (memory.layout.index !== "chain" || !isIndex(index) || !memory.isGoverned(index)) return false;
  return (
    memory.isFolder(parentOf(index)) &&
    memory.markdownPaths.some((each) => each.startsWith(index.slice(0, -"MEMORY.md".length)))
  );
}

const isYetToBeWritten = (memory: Memory, { site, written }: Link): boolean =>
  site.kind === "wiki" &&
  memory.layout.links?.linksAhead === true &&
  spellingsOf(looseName(nameOf(written))).every((name) => formerlyNamed(memory, name).length === 0);

const deploy = {
  "ops/MEMORY.md": "- [Deploys](deploy.md)\n",
  "ops/deploy.md": note("deploy", "Releases", "Tag, then push."),
};

export default defineRule({
  id: "broken-link",
  level: "error",
  reads: "links",
  topic: "broken-link",
  summary: "Every local link, image and wiki link leads to a file that exists.",
  why: 'The agent finds its notes by following links, so a dead one hides the note behind it. It does not block a commit, because agents often write an index before its file. In the index of Claude Code or Gemini CLI, a plain pointer such as "More in milk.md" counts as a link.',
  repair: "Retargets the link when one file is certain: a rename that kept its text, or the same path in another case.",
  instruction: () => "Link to notes by relative path. When you move or delete a note, update the links to it.",
  examples: {
    bad: { "MEMORY.md": "- [Ops](ops/): see [deploys](ops/Deploy.md)\n", ...deploy },
    good: { "MEMORY.md": "- [Ops](ops/): see [deploys](ops/deploy.md)\n", ...deploy },
  },

  *check(document, memory) {
    const { path, sites } = document;
    const isBroken = (link: Link): boolean =>
      link.missing &&
      !isLookAlike(memory, document, link.site) &&
      !isMissingIndex(memory, path, link) &&
      !isYetToBeWritten(memory, link);
    for (const link of brokenPointers(memory, document)) yield problemWith(memory, document, link);
    const suspects = memory.isNote(path) ? candidateLinks(memory, document).filter(isBroken).length : 0;
    if (suspects === 0 && sites.length < MAX_SITES && !sites.some(needsUnescaping)) return;
    const refusal =
      suspects > MAX_PROBLEMS ? `${digits(suspects)} links that seem to lead nowhere` : document.markdown.refusal;
    if (refusal) {
      const message = `the links of ${shown(path)} cannot be checked: it has ${refusal}`;
      return yield { message, hint: "Split it into simpler notes" };
    }
    for (const link of linksWhere(memory, document, isBroken)) yield problemWith(memory, document, link);
  },
});
