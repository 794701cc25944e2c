/** How much a value looks like a password by itself. */
import { Tie } from "./evidence.js";
import type { Candidate } from "./forms.js";
import { anyOf, either, raw, testAt } from "./patterns.js";
import { isPasswordPlaceholder } from "./placeholders.js";
import { hasMixedCase, looksRandom, randomness } from "./randomness.js";

const NEVER = Number.POSITIVE_INFINITY;

const TECHNICAL_TERMS = `
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 e2e i18n log4j bip gpt v
  office microsoft postgres mysql yubikey iphone claude keepass curve nistp chrome firefox safari ios macos android
  jan january february march april may june july august september october november december`;
const TECHNICAL_NAME = new RegExp(
  raw`^${anyOf(TECHNICAL_TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,14}\d{0,4}|\d{1,3}))*$|` +
    either(/sha-?(?:256|384|512)|hmac|pbkdf|argon2|base64|int\d+array/, /^[~<>=$]*\d{1,4}\+?(?:[^\d]{1,5}|(?:-\D+)+)$/),
);

/** What notes are full of, whatever its letters. */
const OTHER_THINGS = new RegExp(
  either(
    /^(?:~|\.{0,2})\/|^[A-Za-z]:[\\/]|:\/\/|^--?[a-z][a-z-]*(?:$|=)|%[2-9A-F][\dA-F].*%[2-9A-F][\dA-F]|&#\d\d+;|&#\d{3}|&[a-z]{2,4};/, // paths, URLs, flags
    /@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:$|[:/])|@tcp\(|@localhost|@\d+(?:\.\d+){3}|^[@#][a-z\d_/-]+$/, // addresses
    /^[\w/-]+(?:\.[\w-]+){0,2}\.[a-z][a-z_]+(?::\d+)?$|^[a-z\d.-]+:\d{2,5}$/, // files and hosts
    /^\d{4}-\d\d(?:$|-\d\d)|^[~^<>=v]*\d+(?:[.:/,+~-]\d+)+[%+]?$|[@-][v^~]?\d+(?:\.\d+)+$|^0x[\dA-Fa-f]+$|^[\dA-F]{16}$/, // dates, versions
    /^(?:[A-Z]{1,8}(?:-\d{1,9}){1,2}[/,]?)+$|^(?:E|INC|CHG|REQ|RITM|AADSTS)\d{5,}$|^(?:[A-Z]{0,5}|.+\/.+)#\d+$|^Q\d-?\d*$/, // tickets
    /^\$(?:2[abxy]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$|^(?:sha|SHA)\d+:|^\{[A-Z\d]+\}|:\d+:\d+:|@[\w-]+:?~/, // hashes, accounts
    /(?:^|\()\?<?[:=!]|\{\d+,\d*\}|\[(?:a-z|A-Z|0-9)|[)\]]\.[*+]|\]\(|\[['"^]\w*['"\]]|=\{\w|[,{][A-Za-z]{3,}:|![01][,}]/, // patterns and links
  ),
);
/** Words joined by these are code or a path. Only random text has them by chance. */
const SYNTAX =
  /[\w\])][([{<=/|\\]|[\w)\]]\??\.[A-Za-z_]\w*(?:[^\w.]|\.\w*\d|\d?$)|->|=>|::|^[[{(<!$]+[A-Za-z_]+\b|[a-z]_[a-z]+_?\d?$|["'],|^\[[^\]]*$|\{\w+[:!]/;

function isSomethingElse(value: string): boolean {
  const isCode =
    SYNTAX.test(value) &&
    !/^(?:[a-z]{3,}\.){3,}[a-z]{3,}$|^[A-Za-z]+\.[A-Za-z]+\d\d+\W?$/.test(value) &&
    randomness(value) < 0.4;
  return isCode || OTHER_THINGS.test(value) || TECHNICAL_NAME.test(value.toLowerCase()) || isPasswordPlaceholder(value);
}

/** Too long for a person to have chosen: the forms of tokens know which of these are ids and public keys. */
export const isTokenSized = (value: string): boolean => /^[\w+/.=-]{20,}$/.test(value) && looksRandom(value);

/** But not a host's name, such as "staging-db-01". */
const WORD_AND_NUMBER =
  /^(?![a-z]+(?:[-_][a-z]+)+[-_]\d+$)(?=.*[a-zß-ÿа-я]{3})\D+\d{2,}[a-z]{0,3}$|^\d{2,}[A-Z][a-z]{3,}\d*$/;
const JOINED_WORDS = /^[A-Za-zÀ-ÿ][a-zß-ÿ]{2,}(?:[-.][A-Za-zÀ-ÿ][a-zß-ÿ]{2,}){2,}$|^(?:[A-Z][a-z]{2,}){3,}$/;
/** A joined name with one of these describes a password, or names the place where it is kept. */
const DESCRIBING =
  /(?:^|-)(?:the|and|for|not|per|only|use|free|based|time|auto|key|prod|user)(?:-|$)|pass|secret|cred|auth/i;

/** The loosest tie to a label that can make this a password. */
function tieNeeded(value: string): number {
  const [hasLetter, hasDigit] = [/[A-Za-zÀ-ӿ]{2}|[a-z].*[a-z]/i.test(value), /\d/.test(value)];
  const hasSign = /[!@#$%^&*+?£€§].|[!@#$%^&*£€]$/.test(value);
  const scrambled = /^[\da-f-]+$/.test(value) ? 0 : randomness(value);
  if (isTokenSized(value)) return Tie.Used;
  if (hasLetter && value.length >= 7) {
    // These may also be a ticket, a user at a host, a sum or a handle.
    if (hasDigit && hasSign)
      return /^[a-z_-]+#\d+$|^[a-z\d]+@(?:[a-z]|$)|^\w+(?:\+\w+)+$|^[@#]\w+$/.test(value) ? Tie.Used : Tie.Far;
    if (WORD_AND_NUMBER.test(value)) return Tie.Used;
    if (hasMixedCase(value) && scrambled >= (hasDigit ? 0.5 : hasSign ? 0.4 : 0.65)) return Tie.Near;
    if (/^[A-Za-z\d]{8,}$/.test(value) && scrambled >= (hasDigit ? 0.35 : 0.55)) return Tie.Used;
  }
  if (JOINED_WORDS.test(value) && !DESCRIBING.test(value))
    return /[-.].+[-.].+[-.]/.test(value) ? Tie.Used : Tie.Beside;
  if (hasDigit) return /^[\d ]{1,8}$/.test(value) ? NEVER : Tie.Beside;
  return (hasSign && hasLetter) || (hasMixedCase(value) && scrambled >= 0.42) ? Tie.Assigned : NEVER;
}

/** Whether a value with this tie to a label is a password. Ruling out other things is slow, so that comes last. */
export const isPassword = (value: string, tie: number): boolean =>
  /^[!-~£€§À-ӿ]{6,128}$/.test(value) && tieNeeded(value) <= tie && !isSomethingElse(value);

const ENDS_SENTENCE = /\.?\r?$|[.,] |[。、，]|です|이다|입니다/my;
const PLACE_OR_TYPE = /pass|secret|warden|vault|keychain|dashlane|string|stdin/i;

/** Whether letters alone are a password or a passphrase, and not a remark about one. */
export function isChosenWords({ text, start, end, isQuoted, tie, note, label }: Candidate): boolean {
  if (tie < Tie.Assigned || !/^[a-z][a-zà-ÿ ]{5,}$/.test(text) || PLACE_OR_TYPE.test(text)) return false;
  if (!isQuoted && (text.length < 8 || !testAt(ENDS_SENTENCE, note.text, end))) return false;
  const words = text.split(" ");
  if (words.length === 2 || note.wordsIn(start, end).length > 0 || isPasswordPlaceholder(text)) return false;
  const languages = [label, ...note.wordsIn(label.end, start)].flatMap((word) => word.languages);
  const remarks = words.filter((word) => word.length < 15 && languages.some(({ remark }) => remark?.test(word)));
  return remarks.length * 2 <= words.length;
}
