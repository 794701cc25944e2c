/**
 * Finds every detector's cues in one pass. A regular expression of them all would take longer to compile than a
 * note takes to scan.
 */
import type { Detector } from "./detector.js";

interface Cue {
  literal: string;
  /** The low five bits of its last character, which rule out most chance hits of its slot; 0 for a space. */
  last: number;
  detector: Detector;
}

export type CueVisitor = (detector: Detector, start: number, end: number) => void;

const SLOTS = 1 << 15;
const LONGEST_WORD_START_CUE = 4;

/** Rolls the low five bits of the last three characters together; those bits are the same in either case. */
function roll(slot: number, code: number): number {
  return ((slot << 5) | (code & 31)) & (SLOTS - 1);
}

function isLowerCase(code: number): boolean {
  return code >= 97 && code <= 122;
}

function standsAt(literal: string, text: string, start: number): boolean {
  if (start < 0) return false;
  for (let index = 0; index < literal.length; index++) {
    const wanted = literal.charCodeAt(index);
    const code = text.charCodeAt(start + index);
    if (code === wanted || (isLowerCase(wanted) && code === wanted - 32)) continue;
    const joinsWords = wanted === 32 && index >= 3 && (code === 45 || code === 95);
    if (!joinsWords) return false;
  }
  const isInsideWord = start > 0 && isLowerCase(text.charCodeAt(start - 1)) && isLowerCase(text.charCodeAt(start));
  return !isInsideWord || literal.length > LONGEST_WORD_START_CUE;
}

export class CueIndex {
  /** For each slot, its place in `buckets`; 0 where no cue starts that way. */
  private readonly bucketOfSlot = new Uint16Array(SLOTS);
  private readonly buckets: Cue[][] = [[]];

  constructor(detectors: readonly Detector[]) {
    for (const detector of detectors) {
      for (const literal of detector.cues) {
        const pair = roll(literal.charCodeAt(0), literal.charCodeAt(1));
        const cue = { literal, last: literal.charCodeAt(literal.length - 1) & 31, detector };
        if (literal.length > 2) this.add(roll(pair, literal.charCodeAt(2)), cue);
        else for (let third = 0; third < 32; third++) this.add(roll(pair, third), cue);
      }
    }
  }

  private add(slot: number, cue: Cue): void {
    const bucket = this.bucketOfSlot[slot];
    if (bucket) this.buckets[bucket]?.push(cue);
    else this.bucketOfSlot[slot] = this.buckets.push([cue]) - 1;
  }

  visit(text: string, visitor: CueVisitor): void {
    const { bucketOfSlot } = this;
    // The low byte of each character is all that a slot needs, and bytes are read much faster than a string.
    const bytes = Buffer.from(text, "latin1");
    let slot = 0;
    for (let at = 0; at < bytes.length; at++) {
      slot = ((slot << 5) | ((bytes[at] as number) & 31)) & (SLOTS - 1);
      const bucket = bucketOfSlot[slot];
      if (bucket) this.visitBucket(bucket, text, bytes, at - 2, visitor);
    }
    // A cue of two characters may close the text.
    this.visitBucket(bucketOfSlot[roll(slot, 0)] ?? 0, text, bytes, text.length - 2, visitor);
  }

  private visitBucket(bucket: number, text: string, bytes: Buffer, start: number, visitor: CueVisitor): void {
    const cues = this.buckets[bucket] as Cue[];
    // An iterator is slow until the optimizer has run, and a hook ends before that.
    for (let index = 0; index < cues.length; index++) {
      const { literal, last, detector } = cues[index] as Cue;
      const end = start + literal.length;
      const mayStand = end <= bytes.length && (last === 0 || ((bytes[end - 1] as number) & 31) === last);
      if (mayStand && standsAt(literal, text, start)) visitor(detector, start, end);
    }
  }
}
