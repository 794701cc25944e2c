import { once } from "../util/collections.js";
import { testAt } from "./patterns.js";

/** Each letter, then the letters that often follow it in technical English. */
const COMMON_PAIRS =
  "abcdfgiklmnprstuvwxy baeilorsuy cacehiklorstuy dadegilorsuy eabcdefghilmnopqrstuvwxy faefilortuy gaeghilnorsu " +
  "haeiortuy iabcdefgklmnoprstvxz jaeosu kaeis ladefilopstuy mabeilmopsuy nacdefgiklnoprstuvy " +
  "oabcdefgiklmnoprstuvwxy paehiloprstuy qu racdefgiklmnoprstuvy sacefhiklmopstuy tacehiloprstuy " +
  "uabcdefgilmnprst vaeio waehinors xceipt yaeinps zaei";

const commonPairs = once(() => {
  const table = new Uint8Array(32 * 32);
  for (const row of COMMON_PAIRS.split(" ")) {
    for (let index = 1; index < row.length; index++) table[pairIndex(row.charCodeAt(0), row.charCodeAt(index))] = 1;
  }
  return table;
});

function pairIndex(first: number, second: number): number {
  return (first & 31) * 32 + (second & 31);
}

export const OTHER = 0;
const DIGIT = 1;
export const UPPER = 2;
export const LOWER = 3;

export function classOf(code: number): number {
  if (code >= 97) return code <= 122 ? LOWER : OTHER;
  if (code >= 65) return code <= 90 ? UPPER : OTHER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

/**
 * The share of neighbouring characters that would be odd in a word or a number: about 0.75 for random text and
 * 0.15 for a camel-case name. Entropy cannot tell those two apart at the length of a token.
 */
export function randomness(value: string): number {
  const common = commonPairs();
  let pairs = 0;
  let odd = 0;
  for (let index = 1; index < value.length; index++) {
    const first = value.charCodeAt(index - 1);
    const second = value.charCodeAt(index);
    const from = classOf(first);
    const to = classOf(second);
    if (from === OTHER || to === OTHER || (from === DIGIT && to === DIGIT)) continue;
    pairs++;
    const staysInWord = from !== DIGIT && to !== DIGIT && from <= to;
    if (!staysInWord || !common[pairIndex(first, second)]) odd++;
  }
  // A few odd pairs prove nothing, so a short value is measured as if it were longer.
  return odd / Math.max(pairs, 8);
}

export function looksRandom(value: string): boolean {
  return randomness(value) >= 0.45;
}

export function hasMixedCase(value: string): boolean {
  return /[a-z]/.test(value) && /[A-Z]/.test(value);
}

const AFTER_BASE64 = /(?<=[\w+/-]{16})/y;

/** Enough base64 spells every short label and prefix by chance. */
export function continuesRandomText(text: string, at: number): boolean {
  return testAt(AFTER_BASE64, text, at) && looksRandom(text.slice(at - 16, at));
}
