/** How much a value looks like a password by itself. */
import { anyOf, pattern, raw } from "./patterns.js";
import { isEncodedPlaceholder, isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, randomness } from "./randomness.js";

/**
 * - `likely`: little else looks like this.
 * - `namelike`: capitalized words and a number, as in many passwords and as many product names.
 * - `probable`: a word and a number, four joined words, or somewhat scrambled.
 * - `possible`: it has digits or signs, or is three joined words; but so are many names.
 * - `words`: letters alone.
 */
export type PasswordShape = "likely" | "namelike" | "probable" | "possible" | "words";

/** Whether the shape is enough for a value that is closely tied to a label. */
export function isPlausible(shape: PasswordShape | undefined): boolean {
  return shape === "likely" || shape === "namelike" || shape === "probable";
}

const TECHNICAL_TERMS = `
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 i18n log4j bip gpt v
  office microsoft postgres mysql yubikey iphone claude curve secp\\d+[kr] nistp chrome firefox safari ios macos android openid tbd
  jan january february march april may june july august
  september october november december`;
const UNITS = "[smhdwyxk] ms [kmg]b st nd rd th [ap]m min mins days? hours? chars? bits? bytes? px";

const technicalName = pattern("", () =>
  [
    raw`^${anyOf(TECHNICAL_TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,10}\d{0,4}|\d{1,3}))*$`,
    raw`sha-?(?:256|384|512)|hmac|pbkdf|argon2|poly1305|base64|utf-?8|int\d+array|yubikey`,
    raw`^[~<>=$]*\d{1,4}\+?(?:${anyOf(UNITS)}|%|(?:-[a-z]+)+)$`,
  ].join("|"),
);

const NOT_PASSWORDS = {
  path: raw`^(?:~|\.{0,2})/|^[A-Za-z]:[\\/]|://|^[\w.-]+(?:/[\w.-]+){2}|^[a-z\d_-]+/[a-z\d_./-]*$`,
  flag: "^--?[a-z][a-z-]*(?:$|=)",
  address: raw`@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:$|[:/])|@tcp\(|@localhost|@\d+(?:\.\d+){3}|^@[a-z\d_/-]+$|^#[a-z\d-]+$`,
  fileOrHost: raw`^[\w/-]+(?:\.[\w-]+)*\.[a-z][a-z_]+(?::\d+)?$|^[a-z_]+\.[a-z]+\d$|^[a-z\d.-]+:\d{2,5}$`,
  code: raw`^[a-z_][A-Za-z_]*(?:\??\.[A-Za-z_]+)+!?$|^[A-Za-z_.$:!]{3,}\d{0,3}(?:\([\w.]*\)?$|\[\w*\]?$|<[A-Z])|\]\(`,
  call: raw`^[@$]?[A-Za-z_]{2,}(?:(?:\.|::|->)[A-Za-z_]{2,})+\(|^[A-Za-z_]{3,}\([a-z_]+=|^!?\w+(?:\.\w+)*\.[a-z]+\(`,
  subscript: raw`^[$@]?[A-Za-z_][\w.]{2,}\[(?:["']\w|\$[a-z])`,
  property: raw`^[a-z]\w*(?:\.\w+)*(?:\.pass|Pass)(?:word)?\d?$`,
  expression: raw`[a-z]\(\)|\)\.[a-z]+\(|=>|[,{][A-Za-z]{3,}:|^![01][,}]|\|\w+\||\w\([\w.]+,|\w=\w+\(|,\w\.\w+=|^[a-z_]{3,}\(f?["']`,
  regularExpression: raw`(?:^|\()\?<?[:=!]|\|\$\)|\{\d+,\d*\}|\[(?:a-z|A-Z|0-9)|[)\]]\.[*+]`,
  identifier: raw`^(?:self|this|var|local|data|module)\.|^[a-z]+(?:\.[a-z]+)+\.[a-z]+\d$|^[a-z]+(?:_[a-z]+)+_?\d$|^[a-z]{3,}\d{0,2}(?:[A-Z][a-z]+)+\(\w*\)?$`,
  assignment: raw`^\[?[A-Za-z_]{3,}=(?:[a-z\d/-]*\]?$|"?\$[{(\d]|"\$)`,
  dateOrVersion: raw`^\d{4}-\d\d(?:$|-\d\d)|^[~^<>=v]*\d+(?:[.:/,+-]\d+)+[%+]?$|@[\d^~][\d.]*\.\d+$|^[a-z]+-[a-z-]+@\d$`,
  ticket: raw`^[A-Z]{2,8}(?:-\d{1,9}){1,2}$|^(?:E|INC|CHG|REQ|RITM|AADSTS)\d{5,}$|^(?:[A-Z]{0,5}|[\w-]+/[\w.-]+)#\d+$|^Q\d-?\d*$`,
  hash: raw`^\$(?:2[abxy]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$|^(?:pbkdf2\w*[$:]|(?:sha|SHA)\d+:)`,
};
const notAPassword = pattern("", () => Object.values(NOT_PASSWORDS).join("|"));

const PLAIN_WORDS = /^[A-Za-z][a-z]*(?: [A-Za-z][a-z]*)*$/;
const JOINED_WORDS = /^[A-Za-z][a-z]{2,}(?:[-.][A-Za-z][a-z]{2,}){2,}$|^(?:[A-Z][a-z]{2,}){3,}$/;
/** A joined name with one of these describes a password or names the place where it is kept. */
const DESCRIBING_WORD =
  /(?:^|-)(?:the|and|for|not|per|only|use|free|based|time|auto|key|prod|user)(?:-|$)|pass|secret|cred|auth/i;
const WORD_AND_NUMBER =
  /^(?:[A-Z][a-z]{2,}[-_.]?)+\d{2,}$|^(?:[A-Za-z]{3,}-){3,}\d+$|^[a-z]{3,}[-_][A-Z][a-z]{2,}\d{2,}$/;
const HEXADECIMAL = /^[\da-f-]+$/;
const LEET_WORD = /[a-z][01345][a-z]+[01345][a-z]/;
const INNER_OR_CLOSING_SIGN = /[!@#$%^&*+?].|[!@#$%^&*]$/;

function isScrambled(value: string): boolean {
  return /^[A-Za-z\d]{8,}$/.test(value) && !HEXADECIMAL.test(value) && randomness(value) >= 0.5;
}

function isName(value: string, scrambled: number): boolean {
  return WORD_AND_NUMBER.test(value) || (scrambled >= 0.5 && scrambled < 0.7 && /[A-Z][a-z]{4}|^[a-z]{5}/.test(value));
}

/** Goes by the kinds of character alone, which is quick. */
export function passwordShape(value: string): PasswordShape | undefined {
  if (value.length < 6 || /[^ -~]/.test(value)) return undefined;
  if (PLAIN_WORDS.test(value)) return value.length >= 12 && isScrambled(value) ? "probable" : "words";
  if (value.includes(" ")) return undefined;

  const hasLetter = /[A-Za-z]/.test(value);
  const hasDigit = /\d/.test(value);
  const hasSign = INNER_OR_CLOSING_SIGN.test(value);
  const scrambled = hasMixedCase(value) ? randomness(value) : 0;
  if (value.length >= 8 && hasLetter && !HEXADECIMAL.test(value)) {
    if (hasDigit && !hasSign && isName(value, scrambled)) return "namelike";
    if (hasDigit && (hasSign || scrambled >= 0.5 || LEET_WORD.test(value))) return "likely";
    if (scrambled >= (hasSign ? 0.4 : 0.65)) return "likely";
  }
  if (JOINED_WORDS.test(value) && !DESCRIBING_WORD.test(value))
    return /[-.]\w+[-.]\w+[-.]/.test(value) ? "probable" : "possible";
  if (/^[a-z]{3,}[-_]?\d{2,}$|^(?:[A-Z][a-z]{3,}){2,}\d$/.test(value) || isScrambled(value)) return "probable";
  if (hasDigit || (hasSign && hasLetter) || scrambled >= 0.42) return "possible";
  return /^[A-Za-z-]+$/.test(value) ? "words" : undefined;
}

/** A placeholder, or one of the things that notes are full of: a path, a date, a version. Slow, so ask last. */
export function isSomethingElse(value: string): boolean {
  const isDottedWords = JOINED_WORDS.test(value) && value.split(".").length > 3;
  if (!isDottedWords && (notAPassword().test(value) || technicalName().test(value.toLowerCase()))) return true;
  if (isPasswordPlaceholder(value)) return true;
  return value.length >= 20 && (isTokenPlaceholder(value) || isEncodedPlaceholder(value));
}

const SENTENCE_WORDS = `
  the an? is are was be to of in on at as for and or not no with from by it its must too ask see same enter when each
  every only but if has you this that than per via words? characters random [a-z]+[^e]ed [a-z]{4,}ly`;
const sentenceWord = pattern("", () => raw`\b${anyOf(SENTENCE_WORDS)}\b|pass|[A-Z]`);
/** What is said about a password, as opposed to what it is. */
const ADJECTIVE =
  /(?:ed|ing|ble|ive|al|ly|ent|ous|less|ory|ary|en|wn|where|et|ct|ic|ate|stairs|case|ever|over|due|by|line|ware|held|tion|ment|ity|age)$/;
const PLACE_OR_TYPE = /pass|secret|warden|vault|keychain|dashlane|string|stdin|-/i;

/** Whether letters alone could be a password or a passphrase, and are not a remark about one. */
export function isChosenWords(words: string): boolean {
  const count = words.split(" ").length;
  const isRemark =
    count === 1 ? ADJECTIVE.test(words) || PLACE_OR_TYPE.test(words) : count < 3 || sentenceWord().test(words);
  return words.length >= 6 && !isRemark && !isPasswordPlaceholder(words);
}
