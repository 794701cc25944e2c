/** How much a value looks like a password by itself. */
import { anyOf, pattern, raw } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, randomness } from "./randomness.js";

export const Likeness = {
  /** A placeholder, or something else that notes are full of: a path, a date, a version. */
  none: 0,
  /** Letters only. */
  word: 1,
  /** Has digits or signs, or is several joined words: so are many names. */
  possible: 2,
  /** Little else looks like this. */
  likely: 3,
} as const;
export type Likeness = (typeof Likeness)[keyof typeof Likeness];

const TECHNICAL_TERMS = raw`
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 i18n log4j bip gpt v`;

const otherThing = pattern("i", () =>
  [
    raw`^(?:~|\.{0,2})/|^[a-z]:\\|://|^--?[a-z]|^[\w.-]+(?:/[\w.-]+){2}|^[a-z_-]+/[a-z_./-]*\d?$`, // paths and flags
    raw`^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^@[\w/-]+$|^#[a-z\d-]+$|@[\d^~][\d.]*\.\d+$`, // addresses, tags
    raw`^[\w/-]+(?:\.[\w-]+)*\.[a-z][a-z_]+(?::\d+)?$|^[a-z_]+(?:\??\.[a-z_]\w*)+!?$`, // files, hosts, properties
    raw`^[\w.$:!]+(?:\(["'\w.]*\)?$|\[["'\w]*\]?$|<\w)|\]\(|^\w+=[a-z\d]*$|["'\x60][,:)\]]`, // code and markup
    raw`^\d{4}-\d\d(?:-\d\d(?:t.*)?)?$|^[~^<>=v]*\d+(?:[.:/,+-]\d+)+[%+]?$|^(?:19|20)\d\d$`, // dates and versions
    raw`^[~<>=]*\d{1,4}\+?(?:-?[a-z]{1,10}|%|(?:-[a-z]+)+)?$|^[a-z]{2,5}-\d{1,5}$|^q\d-?\d*$`, // amounts, tickets
    raw`^${anyOf(TECHNICAL_TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,10}\d{0,4}|\d{1,3}))*$`,
    raw`^\$(?:2[abxy]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$|^(?:pbkdf2\w*\$|sha\d+:)`, // hashes
  ].join("|"),
);

const JOINED_WORDS = /^[a-z]{3,}([-.])[a-z]{3,}(?:\1[a-z]{3,})+$/i;
const FUNCTION_WORD = /(?:^|-)(?:the|and|for|not|per|only|use|free|less|based|time|auto|pass\w*|secrets?|key)(?:-|$)/i;

export function passwordLikeness(value: string): Likeness {
  if (value.length < 4 || /[^ -~]/.test(value)) return Likeness.none;
  if (/^[A-Za-z][a-z]*$/.test(value)) return Likeness.word;
  if (JOINED_WORDS.test(value) && value.split(".").length > 3) return Likeness.possible;
  if (otherThing().test(value) || isPasswordPlaceholder(value)) return Likeness.none;
  if (value.length >= 20 && isTokenPlaceholder(value)) return Likeness.none;
  if (value.includes(" ")) return Likeness.word;

  const hasLetter = /[a-z]/i.test(value);
  const hasDigit = /\d/.test(value);
  const hasSign = /[!@#$%^&*+?]./.test(value) || /\d[!@#$%^&*?]$/.test(value);
  const isRandom = value.length >= 8 && hasMixedCase(value) && randomness(value) >= 0.55;
  const isWordAndNumber = /^(?:[A-Z][a-z]{2,}[-_.]?)+\d{2,}$|^(?:[a-z]{3,}-){3,}\d+$|[a-z][01345][a-z]+[01345][a-z]/;
  if (value.length >= 8 && hasLetter && hasDigit && (hasSign || isRandom || isWordAndNumber.test(value))) {
    return Likeness.likely;
  }
  if (hasSign && isRandom) return Likeness.likely;
  if (value.length >= 6 && (hasDigit || (hasSign && hasLetter) || isRandom)) return Likeness.possible;
  return JOINED_WORDS.test(value) && !FUNCTION_WORD.test(value) ? Likeness.possible : Likeness.word;
}
