import type { Note, Word } from "../note.js";
import { lineBefore, raw } from "../patterns.js";
import type { Value } from "../values.js";

/** A value, and how closely it is tied to a label. */
export interface Candidate extends Value {
  tie: number;
  label: Word;
  note: Note;
}

/** One thing that may follow a label. The less it looks like a secret by itself, the closer a tie it needs. */
export interface Form {
  kind: string;
  /** The loosest tie that can do. */
  needs: number;
  accepts(candidate: Candidate): boolean;
  /** For a value that is not simply the next term: captures it, or else ends where it starts. */
  pattern?: string;
  /** Words such as "public" can make it harmless. */
  mayBePublic?: boolean;
}

/** Captures a value that does not run on into a longer one. */
export const whole = (source: string): string => raw`#??(${source})(?![\w%]|[-./:,]\d|[-!@#$^&+?]\w)`;

export const textBefore = ({ note, start }: Candidate, most: number): string => lineBefore(note.text, start, most);
