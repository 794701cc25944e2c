/** Passwords after or before their label. The looser the tie to the label, the more a value must look like one. */
import { capturedSecret, type Detector, type Secret } from "./detector.js";
import { isChosenWords, isPlausible, isSomethingElse, type PasswordShape, passwordShape } from "./password-shape.js";
import { ASSIGNS, DECORATION, matchAt, NEXT_LINE, pattern, raw, testAt } from "./patterns.js";
import { continuesRandomText, looksRandom } from "./randomness.js";
import {
  changesSubject,
  describesEarlierNoun,
  followsStrayTo,
  isAboutSomethingElse,
  staysOnSubject,
} from "./subject.js";
import { isInMinifiedCode, nextValue, type Value, valueAt, wholeSecret } from "./values.js";

const LABELS = [
  "password",
  "passwd",
  "passphrase",
  "pass phrase",
  "passcode",
  "security answer",
  "密码",
  "密碼",
  "口令",
  "暗号",
];
const FOREIGN_LABELS = ["passwort", "kennwort", "mot de passe", "contraseña", "パスワード", "비밀번호"];

/** These have other meanings too, or mostly label long tokens, so they count only close to their value. */
const LOOSE_LABELS = ["pass", "pw", "pwd", "psk", "requirepass", "storepass", "keypass", "masterauth"];
const KEY_LABELS = ["api", "secret", "access", "encryption", "signing", "master", "network", "shared", "wifi", "wpa2"];
const SECRET_LABELS = ["secret", "apikey", "api token", "auth token", "access token", "密钥"];

/**
 * The rest of a label such as `PASSWORD_PROD`. It fails on `passed`, `password_file`, `${PASSWORD}@host`, an ARN,
 * `$(pwd)`, 1Password and a CSV heading.
 */
const LABEL_END =
  /(?:'?s)?(?:[_-]?(?:prod|staging|dev|old|new|\d))?(?![a-z\d@}/]|[_.-][a-z]|(?<=:secret):|(?<=pwd)\)|(?<=\b1password)|(?<=\w,password)\s)/iy;

function endOfLabel(text: string, cueEnd: number): number | undefined {
  const isLatin = text.charCodeAt(cueEnd - 1) < 256;
  if (!isLatin) return cueEnd;
  return testAt(LABEL_END, text, cueEnd) ? LABEL_END.lastIndex : undefined;
}

// The patterns below read the gap, which is the text between a label and a value, in lower case.

const SIMPLE_ASSIGNMENT = /^[ *`"']*(?:[:=：是为]|is )[ *`"']*$/;
const assignment = pattern("", () => {
  const aside = raw`(?:[^;；:：=\n]{0,70}|[^;；\n]{0,40}\))`;
  return `^${staysOnSubject()}(?:${aside}(?:${ASSIGNS}|>)${DECORATION}*(?:${NEXT_LINE})?|${DECORATION}*${NEXT_LINE})$`;
});

/** Nothing but spaces and quotes. The gap is empty only after a Chinese label. */
const BESIDE = /^[ \t*`"'“”「(\]\\]{0,6}$/;
const TELLS_TO_TYPE = /(?:\b(?:type|enter|use|try|with|it's)|[输入填用，,])[ *`"'“「]*$/;
const ENDS_LINE = /[.,;。]?[ *|]{0,4}(?:\r?\n|$)/y;

function isAssignment(gap: string): boolean {
  return SIMPLE_ASSIGNMENT.test(gap) || assignment().test(gap);
}

type IsTied = (value: Value, shape: PasswordShape, gap: string) => boolean;

const isTiedToLabel: IsTied = (value, shape, gap) => {
  if (shape === "likely") return true;
  if (shape === "namelike" && TELLS_TO_TYPE.test(gap)) return true;
  if (isPlausible(shape)) return BESIDE.test(gap) || isAssignment(gap);
  if (shape === "possible") return BESIDE.test(gap) ? /\d/.test(value.text) : isAssignment(gap);
  if (gap === " '") return isChosenWords(value.text);
  return value.isQuoted && !/\bbe\b|[|\n→({]|`.*`/.test(gap) && isAssignment(gap) && isChosenWords(value.text);
};

const isTiedToLooseLabel: IsTied = (_value, shape, gap) =>
  isPlausible(shape) && gap !== "" && (BESIDE.test(gap) || isAssignment(gap));

/** These are left to the search for tokens, which knows ids and public keys. */
const isTokenSized = (value: string): boolean => /^"?[\w+/.-]{20,}={0,2}$/.test(value) && looksRandom(value);

/** Joined words after "secret", and any name directly after it, are usually its name in a secret store. */
const isTiedToSecretLabel: IsTied = (value, shape, gap) =>
  !isTokenSized(value.text) &&
  (shape === "likely" || !(/[a-z]-[a-z]|_/.test(value.text) || BESIDE.test(gap))) &&
  isTiedToLooseLabel(value, shape, gap);

function valueAfter(text: string, labelEnd: number, reach: number, isTied: IsTied): Value | undefined {
  const limit = labelEnd + reach;
  for (let value = nextValue(text, labelEnd, limit); value; value = nextValue(text, value.next, limit)) {
    const shape = passwordShape(value.text);
    const gap = text.slice(labelEnd, value.start).toLowerCase();
    if (shape && isTied(value, shape, gap) && !isAboutSomethingElse(gap)) {
      if (shape !== "likely" && gap.includes("to") && followsStrayTo(text, value.start)) break;
      if (!value.isQuoted && isInMinifiedCode(text, labelEnd)) break;
      const isOnNextLine = gap.includes("\n");
      const isInPlace = !isOnNextLine || (isAssignment(gap) && testAt(ENDS_LINE, text, value.next));
      if (isInPlace && !isSomethingElse(value.text)) return value;
    }
    // Stop at the end of the sentence, and at the next label, which gets its own turn.
    if (/pass|pw|secret|key|token|[.!?]$/i.test(text.slice(value.start, value.next))) break;
  }
  return undefined;
}

/** Unquoted words count only where nothing else could stand: they fill a variable or a field, or end the sentence. */
const bareWords = pattern("y", () => {
  const variable = "(?<=PASS[A-Z]{2,6})=";
  const owned = raw`(?<=(?:[Ww]i-?[Ff]i|router|\b[Mm]y|\b[Hh]er|\b[Hh]is|\b[Oo]ur) pass\w{2,6}|phrase)(?: (?:for|on|of|to) [\w' -]{1,40}?)?(?: is|:\**) `;
  const field = raw`:\** (?=[a-z]{8,20}\.?(?:\r?\n|$))`;
  return raw`(?:${variable}|${owned}|${field})([A-Za-z][a-z]{2,20}(?: [a-z]{3,12}){0,7})(?=\.?(?:\r?\n|$)|\. )`;
});

function wordsAfter(text: string, labelEnd: number): Secret | undefined {
  const match = testAt(/=|:| (?:is|for|on|of|to) /y, text, labelEnd) && matchAt(bareWords(), text, labelEnd);
  return match && isChosenWords(match[1] ?? "") ? capturedSecret("password", match) : undefined;
}

/** Looks back from a label for the link in "… is the password", "use … as the wifi password", "… 是密码". */
const LINK_BEFORE =
  /(?<=( (?:is|as|was|for|[(—–-]) ?(?:\b[\w'-]{1,20} ){0,4}?| ?，?[这就]?(?:是|作为)[^\s，。]{0,12}? ?))/y;
const WORD_BEFORE = /(?<=(?:^|[^!-~“「])([!-~“「][!-~]{5,66}[”」]?))/y;

function valueBefore(text: string, labelStart: number, labelEnd: number): Value | undefined {
  const link = matchAt(LINK_BEFORE, text, labelStart)?.[1];
  const word = link && matchAt(WORD_BEFORE, text, labelStart - link.length)?.[1];
  const value = word && valueAt(text, labelStart - link.length - word.length + (word.startsWith("**") ? 2 : 0));
  if (!value) return undefined;
  const shape = passwordShape(value.text);
  const isPlainLink = /^ (?:as|is) (?:the|your|my|his|her|our|their) (?:[\w-]+ ){0,3}$|是/.test(link);
  const isTied = shape === "likely" || (isPlausible(shape) && isPlainLink);
  return isTied && !changesSubject(text.slice(labelEnd, labelEnd + 16)) && !isSomethingElse(value.text)
    ? value
    : undefined;
}

function findAtLabel(text: string, start: number, cueEnd: number): Secret[] {
  const end = endOfLabel(text, cueEnd);
  if (end === undefined) return [];
  const after = valueAfter(text, end, 110, isTiedToLabel);
  const words = !after && wordsAfter(text, end);
  if (words) return [words];
  const value = after ?? valueBefore(text, start, end);
  return value ? [wholeSecret("password", text, value)] : [];
}

/** "The render pass", "a season pass", "the tests pass". */
const OTHER_KIND_OF_PASS =
  /(?<=\b(?:first|second|third|last|final|next|render|review|tests?|checks?|all|season|boarding|bus|rail|ski|day|gym|parking|visitor) )pass\b/iy;

function looseLabels(kind: string, cues: string[], isTied: IsTied): Detector {
  return {
    cues,
    find(text, start, cueEnd) {
      const end = endOfLabel(text, cueEnd);
      const value = end !== undefined && valueAfter(text, end, 40, isTied);
      if (!value || continuesRandomText(text, start) || describesEarlierNoun(text, start)) return [];
      return testAt(OTHER_KIND_OF_PASS, text, start) ? [] : [wholeSecret(kind, text, value)];
    },
  };
}

export const passwords: Detector[] = [
  { cues: [...LABELS, ...FOREIGN_LABELS], find: findAtLabel },
  looseLabels("password", LOOSE_LABELS, isTiedToLooseLabel),
  looseLabels("key or token", [...SECRET_LABELS, ...KEY_LABELS.map((label) => `${label} key`)], isTiedToSecretLabel),
];
