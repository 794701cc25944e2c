export interface Secret {
  /** What it is, as a noun phrase for a message: "GitHub token", "password". */
  kind: string;
  /** The secret value itself, in UTF-16 offsets; `end` is exclusive. */
  start: number;
  end: number;
}

/** Looks for one family of secrets, and only where the text has one of its cues. */
export interface Detector {
  /**
   * Literal text in lower case, which matches in any case. A space between words also matches `_` and `-`.
   * A cue of up to four letters has to start a word.
   */
  cues: readonly string[];
  /**
   * The secrets around the cue at `start`–`end`. To keep a scan linear, it reads a bounded stretch of text, or stops
   * at its next cue. `scan` is the whole scanner, for text that a detector rearranges.
   */
  find(text: string, start: number, end: number, scan: (text: string) => Secret[]): Secret[];
}

export function secretAt(kind: string, start: number, value: string): Secret {
  return { kind, start, end: start + value.length };
}

/** The secret that a match captures in its first group and ends with. */
export function capturedSecret(kind: string, match: RegExpExecArray): Secret {
  const end = match.index + match[0].length;
  return { kind, start: end - (match[1]?.length ?? 0), end };
}
