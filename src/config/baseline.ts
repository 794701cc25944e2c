import { MAX_FILE_BYTES, type Tree } from "../tree/tree.js";
import { readSettingsFile, type SettingsProblem } from "./settings-file.js";
import { listOf, objectOf, oneOf, text } from "./shapes.js";

export const BASELINE_FILE = ".memfs-doctor.baseline.json";

/** Only the fingerprint counts. The rest is for whoever reviews the file. */
export interface Accepted {
  rule: string;
  path: string;
  fingerprint: string;
}

export interface BaselineFile {
  version: 1;
  findings: Accepted[];
  /** Secrets that only the history holds, and that the person has rotated. */
  rotated: Accepted[];
  /** Losses of text that the person meant. */
  lost: Accepted[];
  /** What cannot be checked, and the person does without. Its `rule` names the kind of gap. */
  unchecked: Accepted[];
}

export interface Baseline extends Omit<BaselineFile, "version"> {
  problems: SettingsProblem[];
}

const FIELDS = { rule: text, path: text, fingerprint: text };
const entries = listOf("{rule, path, fingerprint}", objectOf(FIELDS, Object.keys(FIELDS)));
const SHAPE = objectOf(
  { version: oneOf([1]), findings: entries, rotated: entries, lost: entries, unchecked: entries },
  ["version"],
);

export function readBaseline(tree: Tree): Baseline {
  const { values, problems } = readSettingsFile<BaselineFile>(tree, BASELINE_FILE, {
    shape: () => SHAPE,
    maxBytes: MAX_FILE_BYTES,
  });
  const { findings = [], rotated = [], lost = [], unchecked = [] } = values.version ? values : {};
  return { findings, rotated, lost, unchecked, problems };
}
