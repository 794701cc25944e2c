import { ON_MACHINE } from "../tree/capabilities.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import type { Layout } from "./layout.js";
import { Signs } from "./signs.js";

interface Detected {
  layout: Layout;
  /** Whether there is no evidence for it. Nothing is then written or installed. */
  assumed: boolean;
}

export interface Circumstances {
  layouts: readonly Layout[];
  /** The name that the settings, or else `init` or `install`, gave. */
  pinned?: string | undefined;
  /** The harness that called us. It may have been pointed at any kind of memory. */
  caller?: string | undefined;
  /** The tree that this one follows. It decides, so that a change cannot escape the rules by looking like another layout. */
  previous?: Tree | undefined;
}

function byEvidence(tree: Tree, signs: Signs, { layouts, caller }: Circumstances): Detected | undefined {
  const dir = signs.dir();
  const belongsTo = (harness: string | undefined, { evidence }: Layout): boolean =>
    harness !== undefined && evidence.harness === harness;
  const fits = ({ evidence }: Layout): boolean => evidence.fits?.(signs) ?? true;
  const layout =
    layouts.find(({ evidence }) => evidence.declared?.(signs)) ??
    layouts.find((each) => each.evidence.place?.test(dir) && fits(each)) ??
    layouts.find((each) => belongsTo(ON_MACHINE.of(tree)?.owner()?.harness, each) && fits(each)) ??
    layouts.find(({ evidence }) => evidence.recognised?.(signs)) ??
    layouts.find((each) => each.evidence.hinted?.(signs) && fits(each)) ??
    layouts.find((each) => belongsTo(caller, each) && fits(each));
  if (layout) return { layout, assumed: false };
  // Letta comes first and is assumed most readily, so any other guess goes before it.
  const likeliest = layouts.findLast(({ evidence }) => evidence.assumed?.(signs));
  return likeliest && { layout: likeliest, assumed: true };
}

export function detectLayout(tree: Tree, circumstances: Circumstances): Detected | undefined {
  const { layouts, pinned, previous = EMPTY_TREE } = circumstances;
  const signs = new Signs(tree, previous);
  const named = layouts.find(({ name }) => name === pinned);
  const earlier = named
    ? { layout: named, assumed: false }
    : previous.files.size > 0
      ? byEvidence(tree, new Signs({ ...previous, origin: tree.origin }), circumstances)
      : undefined;
  if (!earlier || earlier.assumed) return byEvidence(tree, signs, circumstances) ?? earlier;
  const upgraded = layouts.find(({ upgrades }) => upgrades?.from === earlier.layout && upgrades.isDone(signs));
  return upgraded ? { layout: upgraded, assumed: false } : earlier;
}
