import {
  anchorsIn,
  candidateLinks,
  type Document,
  defineRule,
  groupBy,
  hasAnchor,
  isMarkdown,
  type Link,
  linksWhere,
  nearest,
  oncePer,
  only,
  replace,
  shown,
} from "../src/rule-api.js";

/** Only so many links in a file get a suggestion, from only so many headings. */
const MAX_COMPARED = 100;

const wordsOf = (anchor: string): string =>
  anchor
    .normalize()
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean)
    .join(" ");

// A heading can hold a secret, which its slug would give away.
const safeAnchors = oncePer((target: Document) => (target.secrets.length > 0 ? [] : [...(anchorsIn(target) ?? [])]));

const byWords = oncePer((target: Document) => groupBy(safeAnchors(target), wordsOf));

/** The one anchor that differs from a fragment only in case, separators or plain punctuation. */
const certainAnchor = (target: Document, fragment: string): string | undefined =>
  only(byWords(target).get(wordsOf(fragment.replace(/[.,:;!?'"()&]/g, ""))));

export default defineRule({
  id: "broken-anchor",
  level: "warn",
  reads: "links",
  topic: "broken-link",
  summary: "A link's #fragment names a heading, by GitHub's slug, or an HTML id.",
  why: "The agent opens the file and does not find the section that it was sent to.",
  repair: "Corrects the fragment when exactly one heading differs from it only in case or punctuation.",
  instruction: () => "When you rename a heading, update the #links to it.",
  examples: {
    bad: { "MEMORY.md": "See [below](#Green_Tea).\n\n## Green tea\n" },
    good: { "MEMORY.md": "See [below](#green-tea).\n\n## Green tea\n" },
  },

  *check(document, memory) {
    if (!document.sites.some(({ url }) => /[#&]/.test(url))) return;
    const targetOf = ({ targets, fragment }: Link): Document | undefined => {
      const path = fragment ? only(targets) : undefined;
      return path !== undefined && isMarkdown(path) ? memory.document(path) : undefined;
    };
    const misses = (link: Link): boolean => {
      const target = targetOf(link);
      return target !== undefined && !hasAnchor(target, link.fragment, link.site.kind === "wiki");
    };
    memory.prefetch(
      candidateLinks(memory, document).flatMap(({ fragment, targets }) => (fragment && only(targets)) || []),
    );
    const { path, text } = document;
    for (const [index, link] of linksWhere(memory, document, misses).entries()) {
      const { site, fragment } = link;
      const target = targetOf(link) as Document;
      const certain = certainAnchor(target, fragment);
      const compared = index < MAX_COMPARED ? safeAnchors(target).slice(0, MAX_COMPARED) : [];
      const likely = certain ?? nearest(fragment.toLowerCase(), compared);
      const hash = text.slice(site.start, site.end).search(/(?<!&)#/);
      const edit = { start: site.start + hash + 1, end: site.end, text: certain ?? "" };
      yield {
        start: site.start,
        end: site.end,
        message: `${shown(target.path)} has no heading ${shown(`#${fragment}`)}`,
        hint: likely
          ? `Change the fragment to ${shown(`#${likely}`)}`
          : "Point the link at a heading that exists, or remove its fragment",
        fix: certain && hash >= 0 && /^[^\s()<>]+$/.test(certain) ? [replace(path, edit)] : undefined,
      };
    }
  },
});
