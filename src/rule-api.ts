// All that a rule may use. Ours import it, and a user's is handed it as the last argument of `check` and `review`.
export { SETTINGS_FILES } from "./config/config.js";
export { type FieldContract, fieldContractOf, isCore } from "./layouts/layout.js";
export { resolveIndexConflicts } from "./links/index-conflict.js";
export { appendEntry, indexEntry, mayList, missingIndexHint, newIndex } from "./links/index-entries.js";
export { candidateLinks, type Link, linksWhere, retarget } from "./links/links.js";
export { BARE_ADDRESS, isLookAlike } from "./links/look-alikes.js";
export { findMovedTarget } from "./links/moved-target.js";
export { brokenPointers } from "./links/pointers.js";
export { type StalePath, stalePaths } from "./links/project-paths.js";
export { indexFor, losesPointer, unreachedNotes } from "./links/reach.js";
export { moveFiles } from "./links/relocate.js";
export { joined, spellingsOf } from "./links/resolve.js";
export { anchorsIn, hasAnchor } from "./markdown/anchors.js";
export { isInCode, isInCodeBlock } from "./markdown/code.js";
export type { Document } from "./markdown/document.js";
export { declaredName, type Frontmatter, fieldValue, frontmatterHint, unquoted } from "./markdown/frontmatter.js";
export { lineNumbersIn, metadataIn, openFenceIn, repeatedSectionIn, toolTagIn } from "./markdown/leftovers.js";
export { MAX_SITES, needsUnescaping } from "./markdown/link-sites.js";
export { holdsUtf16, mojibakeIn, withoutUtf16 } from "./markdown/misread.js";
export { isSimpleYaml, linesNeedingQuotes, parseYaml } from "./markdown/yaml.js";
export { changeOf } from "./memory/change.js";
export { areVersions, namesakeOfCopy, originalOfCopy } from "./memory/copies.js";
export { type CoreFile, coreOf, fileGauge, ownGauge, PRESSURE, percentOf, toneOf } from "./memory/core.js";
export { repairFields } from "./memory/field-repair.js";
export { altersReadOnly, contractFor, fieldFaults, isFrozen } from "./memory/fields.js";
export { formerlyNamed } from "./memory/former.js";
export { isOneOnDisk } from "./memory/listed-name.js";
export { isLog } from "./memory/logs.js";
export { type Loss, lossesIn } from "./memory/losses.js";
export type { Memory } from "./memory/memory.js";
export {
  create,
  defineRule,
  type Edit,
  MAX_PROBLEMS,
  note,
  type Problem,
  type Review,
  type Rule,
  replace,
  rulesOf,
} from "./memory/rule.js";
export { describeDropped, largestFiles, makeRoom } from "./memory/size-advice.js";
export { asSkill, isSkillName, MAX_SKILL_NAME, skillNameFor } from "./memory/skills.js";
export { isPlaceOfNotes, leadsOut } from "./memory/symlinks.js";
export { blankField, earlierField, quotedLine, yamlField } from "./memory/yaml-fields.js";
export { MAX_FILE_BYTES } from "./tree/tree.js";
export { compareText, groupBy, once, oncePer, only, unique } from "./util/collections.js";
export {
  ancestorsOf,
  depthOf,
  folded,
  INDEX,
  inside,
  isIndex,
  isMarkdown,
  isVendored,
  looseName,
  nameOf,
  parentOf,
  skillFolderOf,
  stemOf,
  withinDepth,
} from "./util/paths.js";
export { commandLine } from "./util/shell.js";
export {
  codePoints,
  count,
  digits,
  listed,
  nearest,
  overLimit,
  type Replacement,
  type Span,
  shown,
} from "./util/text.js";
