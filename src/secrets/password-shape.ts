/** How much a value looks like a password by itself. */
import { Tie } from "./evidence.js";
import { hasMixedCase, looksRandom, randomness } from "./randomness.js";

const NEVER = Number.POSITIVE_INFINITY;

/** Too long for a person to have chosen. The form of a token knows which of these are ids and public keys. */
export const isTokenSized = (value: string): boolean => /^[\w+/.=-]{20,}$/.test(value) && looksRandom(value);

/** A ticket, a user at a host, a sum, a handle, a variable, a setting or a wildcard. */
const SIGN_WITH_MEANING =
  /^[a-z_-]+#\d+$|^[a-z\d]+@(?:\d*[a-z]|$)|^[\w.-]+(?:\+[\w.-]*)+$|^[@#$][\w.-]+$|\w\$\d$|^[\w.+-]{3,}[=:]|[-_.]\d*\*$/;
/** As hosts and accounts are named: "deploy01", "shop-db-12". */
const NUMBERED_NAME = /^[a-z_-]+[0_]\d$|^[a-z]+s_\d\d$|^[a-z]+(?:[-_][a-z]+)+[-_]\d+$/;
const WORD_AND_NUMBER = /^(?=.*[a-zß-ӿ]{3})(?:\D+\d{2,}[a-z]{0,3}|\d{2,}[A-Z]\w+)$/;
/** Three words or more, as a generator or a person joins them. One of them may have a number. */
export const JOINED_WORDS =
  /^(?![a-z]+(?:_[a-z]+){2}$)\p{L}\p{Ll}{2,11}\d?([-._+])(?:\p{L}\p{Ll}{2,11}\d?\1)+\p{L}\p{Ll}{2,11}(?:\1?\d{1,4})?$/u;

/** The loosest tie to a label that can make this a password. */
function tieNeeded(value: string): number {
  const [hasLetters, hasDigit] = [/[A-Za-zÀ-ӿ].*[A-Za-zÀ-ӿ]/.test(value), /\d/.test(value)];
  const hasSign = /[!@#$%^&*+?£€§].|[!@#$%^&*£€]$/.test(value);
  const scrambled = /^[\da-f-]+$/.test(value) ? 0 : randomness(value);
  if (isTokenSized(value)) return Tie.Used;
  if (JOINED_WORDS.test(value) && /^[a-z_]+$/.test(value)) return Tie.Assigned;
  if (JOINED_WORDS.test(value)) return /(?:[-._+].+){3}|\d\d|[A-Z].*[A-Z]/.test(value) ? Tie.Used : Tie.Beside;
  if (hasLetters && (value.length >= 7 || /^[a-z]+\d+$/.test(value))) {
    // Brackets, quotes and slashes are far more common in code than in passwords.
    if (/[()[\]{}<>;,'"`/\\|]/.test(value) && (hasDigit || (hasMixedCase(value) && scrambled >= 0.4)))
      return Tie.Linked;
    if (hasDigit && hasSign) return SIGN_WITH_MEANING.test(value) ? Tie.Used : Tie.Far;
    if (/^(?:[A-Z][a-z]{2,}[-_.]?){2}\d{2,3}$|^[A-Z][a-z]{3,}_\d{2,4}$/.test(value)) return Tie.Near;
    if (WORD_AND_NUMBER.test(value)) return NUMBERED_NAME.test(value) ? Tie.Beside : Tie.Used;
    if (hasMixedCase(value) && scrambled >= (hasDigit ? 0.5 : hasSign ? 0.4 : 0.65)) return Tie.Near;
    if (/^[A-Za-z\d]{8,}$/.test(value) && scrambled >= (hasDigit ? 0.35 : 0.55)) return Tie.Used;
  }
  if (/^(?:[A-Z][a-z]{2,}){3,}$/.test(value)) return Tie.Beside;
  if (/^[A-Za-z]{4,}\d+[A-Za-z]+\d*$/.test(value)) return Tie.Linked;
  if (hasDigit) return /^\d{1,8}$/.test(value) ? NEVER : Tie.Beside;
  const isOdd = hasSign ? hasLetters && !/^\W*[A-Za-z]+\W*$/.test(value) : hasMixedCase(value) && scrambled >= 0.42;
  return isOdd ? Tie.Assigned : NEVER;
}

/** Whether a value with this tie to a label looks like a password. */
export const isPassword = (value: string, tie: number): boolean =>
  /^[!-~£€§À-ӿ]{6,128}$/.test(value) && tieNeeded(value) <= tie;
