/** How much a value looks like a password by itself. */
import { anyOf, pattern, raw } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, randomness } from "./randomness.js";

/**
 * - `likely`: little else looks like this.
 * - `possible`: it has digits or signs, or is several joined words; but so are many names.
 * - `words`: letters alone.
 * - `no`: a placeholder, or something else that notes are full of: a path, a date, a version.
 */
export type PasswordShape = "likely" | "possible" | "words" | "no";

const TECHNICAL_TERMS = `
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 i18n log4j bip gpt v
  office microsoft postgres`;
const UNITS = "[smhdwyxk] ms [kmg]b st nd rd th [ap]m min mins days? hours? chars? bits? bytes? px";

const technicalName = pattern("i", () =>
  [
    raw`^${anyOf(TECHNICAL_TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,10}\d{0,4}|\d{1,3}))*$`,
    raw`^[~<>=$]*\d{1,4}\+?(?:${anyOf(UNITS)}|%|(?:-[a-z]+)+)$`,
  ].join("|"),
);

const NOT_PASSWORDS = {
  path: raw`^(?:~|\.{0,2})/|^[A-Za-z]:[\\/]|://|^[\w.-]+(?:/[\w.-]+){2}|^[a-z\d_-]+/[a-z\d_./-]*$`,
  flag: "^--?[a-z][a-z-]*(?:$|=)",
  address: raw`@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:$|[:/])|@tcp\(|^[a-z]+@[\d.]{7,}$|^@[a-z\d_/-]+$|^#[a-z\d-]+$`,
  fileOrHost: raw`^[\w/-]+(?:\.[\w-]+)*\.[a-z][a-z_]+(?::\d+)?$|^[a-z_]+\.[a-z]+\d$|^[a-z\d.-]+:\d{2,5}$`,
  code: raw`^[a-z_][A-Za-z_]*(?:\??\.[A-Za-z_]+)+!?$|^[A-Za-z_.$:!]{3,}\d{0,3}(?:\([\w.]*\)?$|\[\w*\]?$|<[A-Z])|\]\(`,
  assignment: raw`^\[?[A-Za-z_]{3,}=[a-z\d/-]*$`,
  dateOrVersion: raw`^\d{4}-\d\d(?:$|-\d\d)|^[~^<>=v]*\d+(?:[.:/,+-]\d+)+[%+]?$|@[\d^~][\d.]*\.\d+$`,
  ticket: raw`^[A-Z]{2,8}-\d{1,5}$|^[A-Z]{0,5}#\d+$|^Q\d-?\d*$`,
  hash: raw`^\$(?:2[abxy]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$|^(?:pbkdf2\w*[$:]|(?:sha|SHA)\d+:)`,
};
const notAPassword = pattern("", () => Object.values(NOT_PASSWORDS).join("|"));

const PLAIN_WORDS = /^[A-Za-z][a-z]*(?: [A-Za-z][a-z]*)*$/;
const JOINED_WORDS = /^[A-Za-z][a-z]{2,}(?:[-.][A-Za-z][a-z]{2,}){2,}$|^(?:[A-Z][a-z]{2,}){3,}$/;
/** A joined name with one of these describes a password or names the place where it is kept. */
const DESCRIBING_WORD =
  /(?:^|-)(?:the|and|for|not|per|only|use|free|based|time|auto|key|prod|user)(?:-|$)|pass|secret|cred|auth/i;
const WORD_AND_NUMBER = /^(?:[A-Z][a-z]{2,}[-_.]?)+\d{2,}$|^(?:[A-Za-z]{3,}-){3,}\d+$/;
const LEET_WORD = /[a-z][01345][a-z]+[01345][a-z]/;
const INNER_OR_CLOSING_SIGN = /[!@#$%^&*+?].|[!@#$%^&*]$/;

export function passwordShape(value: string): PasswordShape {
  if (value.length < 4 || /[^ -~]/.test(value)) return "no";
  if (PLAIN_WORDS.test(value)) return "words";
  const shape = shapeOfCharacters(value);
  if (shape === "no" || isPasswordPlaceholder(value) || (value.length >= 20 && isTokenPlaceholder(value))) return "no";
  const isDottedWords = JOINED_WORDS.test(value) && value.split(".").length > 3;
  return !isDottedWords && (notAPassword().test(value) || technicalName().test(value)) ? "no" : shape;
}

function shapeOfCharacters(value: string): PasswordShape {
  if (value.includes(" ")) return "no";
  const hasLetter = /[A-Za-z]/.test(value);
  const hasDigit = /\d/.test(value);
  const hasSign = INNER_OR_CLOSING_SIGN.test(value);
  const scrambled = hasMixedCase(value) ? randomness(value) : 0;
  if (value.length >= 8 && hasLetter && !/^[\da-f-]+$/.test(value)) {
    if (hasDigit && (hasSign || scrambled >= 0.5 || WORD_AND_NUMBER.test(value) || LEET_WORD.test(value)))
      return "likely";
    if (scrambled >= (hasSign ? 0.4 : 0.65)) return "likely";
  }
  if (value.length >= 6 && (hasDigit || (hasSign && hasLetter) || scrambled >= 0.42)) return "possible";
  if (JOINED_WORDS.test(value) && !DESCRIBING_WORD.test(value)) return "possible";
  return /^[A-Za-z_-]+$/.test(value) ? "words" : "no";
}
