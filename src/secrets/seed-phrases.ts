/** A wallet's recovery phrase: twelve or more short, plain words soon after a mention of one. */
import { capturedSecret, type Detector } from "./detector.js";
import { matchAt, pattern, raw, testAt } from "./patterns.js";

const ENGLISH_CUES = [
  "seed",
  "mnemonic",
  "wallet",
  "recovery phrase",
  "recovery words",
  "backup phrase",
  "backup words",
  "ledger words",
  "trezor",
];
const COUNT_CUES = ["twelve words", "12 word", "24 word"];
const CHINESE_CUES = ["助记词", "钱包"];

/**
 * Up to the sign or verb that introduces the words, and any quote, fence or list number after it. It fails on a
 * gardener's seeds and a database's.
 */
const LEAD = raw`(?! (?:data|list|packet)|s\b)[^\n.。]{0,60}?(?:[:：=,，—是为\n\x60"“]| is| are| was| reads|phrase)[\s*\x60"'“「>]{0,12}(?:text\s{1,2}|1[.)] )?`;
/** A quick test that spares most notes the full pattern. */
const hint = pattern("y", () => raw`${LEAD}(?:[a-z]{3,8}[\s\d.,)]{1,8}){8}`);

const phrase = pattern("y", () => {
  // The standard word list has no articles and few prepositions.
  const word = raw`(?!(?:the|and|for|with|from|are|was|not|its|has|but|your)\b)[a-z]{3,8}\b`;
  const next = raw`(?:,? |,?\r?\n|,?\s{1,4}\d\d?[.)] )${word}`;
  return `${LEAD}(${word}(?:${next}){11}(?:(?:${next}){12}|(?:(?:,? ${word}){3}){0,3}))`;
});

/** The word list has hardly any inflected forms either, and a real phrase seldom repeats a word. */
function isSeedPhrase(value: string): boolean {
  const words = value.match(/[a-z]+/g) ?? [];
  const inflected = words.filter((word) => /[^su]s$|[^e]ed$/.test(word));
  return inflected.length < 3 && new Set(words).size >= 9;
}

export const seedPhrases: Detector = {
  cues: [...ENGLISH_CUES, ...COUNT_CUES, ...CHINESE_CUES],
  find(text, _start, end) {
    const match = testAt(hint(), text, end) && matchAt(phrase(), text, end);
    return match && isSeedPhrase(match[1] ?? "") ? [capturedSecret("recovery phrase", match)] : [];
  },
};
