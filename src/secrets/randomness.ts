import type { Span } from "../util/text.js";
import { matchAt } from "./patterns.js";

/** Each letter, then the letters that often follow it in technical English. */
const COMMON_PAIRS = `abcdfgiklmnprstuvwxy baeilorsuy cacehiklorstuy dadegilorsuy eabcdefghilmnopqrstuvwxy faefilortuy
  gaeghilnorsu haeiortuy iabcdefgklmnoprstvxz jaeosu kaeis ladefilopstuy mabeilmopsuy nacdefgiklnoprstuvy
  oabcdefgiklmnoprstuvwxy paehiloprstuy qu racdefgiklmnoprstuvy sacefhiklmopstuy tacehiloprstuy uabcdefgilmnprst vaeio
  waehinors xceipt yaeinps zaei`;
const FOLLOWERS = new Map(COMMON_PAIRS.split(/\s+/).map((row) => [row.charAt(0), row.slice(1)]));

const [OTHER, DIGIT, UPPER, LOWER] = [0, 1, 2, 3];
const classOf = (c: string): number =>
  c >= "a" && c <= "z" ? LOWER : c >= "A" && c <= "Z" ? UPPER : c >= "0" && c <= "9" ? DIGIT : OTHER;

/**
 * The share of neighbouring characters that would be odd in a word or a number: about 0.75 for random text and
 * 0.15 for a camel-case name. Entropy cannot tell those two apart at the length of a token.
 */
export function randomness(value: string): number {
  const lower = value.toLowerCase();
  let [pairs, odd] = [0, 0];
  for (let index = 1; index < value.length; index++) {
    const from = classOf(value.charAt(index - 1));
    const to = classOf(value.charAt(index));
    if (from === OTHER || to === OTHER || (from === DIGIT && to === DIGIT)) continue;
    pairs++;
    const staysInWord = from !== DIGIT && from <= to;
    if (!staysInWord || !FOLLOWERS.get(lower.charAt(index - 1))?.includes(lower.charAt(index))) odd++;
  }
  // A few odd pairs prove nothing, so a short value is measured as if it were longer.
  return odd / Math.max(pairs, 8);
}

export const looksRandom = (value: string): boolean => randomness(value) >= (value.length < 24 ? 0.45 : 0.38);

export const hasMixedCase = (value: string): boolean => /[a-z]/.test(value) && /[A-Z]/.test(value);

/** Enough base64 spells every short label and prefix by chance. */
export function isInRandomText(text: string, { start, end }: Span): boolean {
  if (text.charCodeAt(start - 1) <= 32 && text.charCodeAt(end) <= 32) return false;
  const before = matchAt(/(?<=([\w+/%-]{0,16}))/y, text, start)?.[1] ?? "";
  const around = before + (matchAt(/[\w+/%-]{0,16}/y, text, end)?.[0] ?? "");
  return around.length >= 16 && looksRandom(around);
}
