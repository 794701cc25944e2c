export interface Secret {
  /** What it is, as a noun phrase for a message: "GitHub token", "password". */
  kind: string;
  /** The secret value itself, in UTF-16 offsets; `end` is exclusive. */
  start: number;
  end: number;
}

/** Looks for one family of secrets, and only where the scanner has seen one of its cues. */
export interface Detector {
  /** Literal text, in lower case; it matches in any case. No cue may be the start of another. */
  cues: readonly string[];
  /**
   * The secrets around the cue that starts at `at`. To keep a scan linear, it reads a bounded stretch of text,
   * or stops at its next cue, or reports what it has read.
   */
  find(text: string, at: number, scan: (text: string) => Secret[]): Secret[];
}

export function secretAt(kind: string, start: number, value: string): Secret {
  return { kind, start, end: start + value.length };
}
