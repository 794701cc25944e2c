/** Passwords after or before their label. The looser the tie to the label, the more a value must look like one. */
import { capturedSecret, type Detector, type Secret, secretAt } from "./detector.js";
import { isChosenWords, isSomethingElse, type PasswordShape, passwordShape } from "./password-shape.js";
import { ASSIGNS, anyOf, DECORATION, matchAt, NEXT_LINE, pattern, raw, STAYS_ON_SUBJECT, testAt } from "./patterns.js";
import { continuesRandomText } from "./randomness.js";
import { nextValue, type Value } from "./values.js";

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
 * The rest of a label such as `PASSWORD_PROD`. It fails on `passed`, `password_file`, `${PASSWORD}@host`, an ARN and
 * a CSV heading.
 */
const LABEL_END =
  /(?:'?s)?(?:[_-]?(?:prod|staging|dev|old|new|\d))?(?![a-z\d@}/]|[_.-][a-z]|(?<=:secret):|(?<=\w,password)\s)/iy;

function endOfLabel(text: string, cueEnd: number): number | undefined {
  const isLatin = text.charCodeAt(cueEnd - 1) < 256;
  if (!isLatin) return cueEnd;
  return testAt(LABEL_END, text, cueEnd) ? LABEL_END.lastIndex : undefined;
}

// The patterns below read the gap, which is the text between a label and a value, in lower case.

const SIMPLE_ASSIGNMENT = /^[ *`"']*(?:[:=：是为]|is )[ *`"']*$/;
const assignment = pattern("", () => {
  const aside = raw`(?:[^;；:：=\n]{0,70}|[^;；\n]{0,40}\))`;
  return `^${STAYS_ON_SUBJECT}(?:${aside}(?:${ASSIGNS}|>)${DECORATION}*(?:${NEXT_LINE})?|${DECORATION}*${NEXT_LINE})$`;
});

/** Nothing but spaces and quotes. The gap is empty only after a Chinese label. */
const BESIDE = /^[ \t*`"'“”「(\]\\]{0,6}$/;
const ENDS_LINE = /[.,;。]?[ *|]{0,4}(?:\r?\n|$)/y;

/** "The password policy is …" goes on about something else. */
const otherSubject = pattern("", () => {
  const english = raw`
    managers? polic(?:y|ies) hash\w* resets? rules? length fields? files? prompts? flow page form strength expir\w+
    auth\w* vault store storage input names? path id hint requirements? history complexity validat\w+ entry item
    scann\w+ generator rotation login`;
  return raw`^ ?(?:${anyOf(english)}\b(?! to\b)|${anyOf("管理 策略 规则 长度 哈希 学 提示 文件 字段 强度 复杂度 错误 重置的")})`;
});

/** The value is a place, a user or an id. */
const otherRole = pattern("", () => {
  const prepositions = "in at on for from under by via of see per into inside like since until";
  const nouns = "user(?:name)? login account ssid network host server commit ticket id name[ds]? called entry item";
  const introduced = raw`\b${anyOf(`${prepositions} ${nouns} vault version branch tag model hash`)}(?: the)?`;
  const assigned = raw`\b(?:user(?:name)?|ssid|id|name)(?: is|:|=)|(?:用户名?|账号|帐号)[是为:：]?`;
  return `(?:${introduced}|${assigned}|[在见到给])${DECORATION}*$`;
});

function isAssignment(gap: string): boolean {
  return SIMPLE_ASSIGNMENT.test(gap) || assignment().test(gap);
}

function isAboutSomethingElse(gap: string): boolean {
  return (
    /[a-z\u4e00-\u9fff]{2}|[在见到给]/.test(gap) &&
    gap !== " is " &&
    (otherSubject().test(gap) || otherRole().test(gap))
  );
}

type IsTied = (value: Value, shape: PasswordShape, gap: string) => boolean;

const isTiedToLabel: IsTied = (value, shape, gap) => {
  if (shape === "likely") return true;
  if (shape === "probable") return BESIDE.test(gap) || isAssignment(gap);
  if (shape === "possible") return BESIDE.test(gap) ? /\d/.test(value.text) : isAssignment(gap);
  if (gap === " '") return isChosenWords(value.text);
  return value.isQuoted && !/\bbe\b|[|\n→(]|`.*`/.test(gap) && isAssignment(gap) && isChosenWords(value.text);
};

const isTiedToLooseLabel: IsTied = (_value, shape, gap) =>
  (shape === "likely" || shape === "probable") && gap !== "" && (BESIDE.test(gap) || isAssignment(gap));

/** Joined words after "secret" are usually its name in a secret store. */
const isTiedToSecretLabel: IsTied = (value, shape, gap) =>
  (shape === "likely" || !/[a-z]-[a-z]|_/.test(value.text)) && isTiedToLooseLabel(value, shape, gap);

function valueAfter(text: string, labelEnd: number, reach: number, isTied: IsTied): Value | undefined {
  const limit = labelEnd + reach;
  for (let value = nextValue(text, labelEnd, limit); value; value = nextValue(text, value.next, limit)) {
    const shape = passwordShape(value.text);
    const gap = text.slice(labelEnd, value.start).toLowerCase();
    if (shape && isTied(value, shape, gap) && !isAboutSomethingElse(gap) && !isSomethingElse(value.text)) {
      const isOnNextLine = gap.includes("\n");
      if (!isOnNextLine || (isAssignment(gap) && testAt(ENDS_LINE, text, value.next))) return value;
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
  /(?<=( (?:is|as|was|for|[(—–-]) ?(?:[\w'-]{1,20} ){0,4}?| ?，?[这就]?(?:是|作为)[^\s，。]{0,12}? ?))/y;
const VALUE_BEFORE =
  /(?<=(?:^|[^!#-&(-_a-~]|\*\*)([!#-&(-)+-_a-~][!#-&(-_a-~]{4,62}[!#-&(-)+-_a-~])(?:\*\*|["'`”」])?)/y;

function valueBefore(text: string, labelStart: number, labelEnd: number): Secret | undefined {
  const link = matchAt(LINK_BEFORE, text, labelStart)?.[1];
  const value = link && matchAt(VALUE_BEFORE, text, labelStart - link.length)?.[1];
  if (!value) return undefined;
  const shape = passwordShape(value);
  const isPlainLink = /^ (?:as|is) (?:the|your|my|his|her|our|their) (?:\w+ )?$|是/.test(link);
  const isTied = shape === "likely" || (shape === "probable" && isPlainLink);
  if (!isTied || otherSubject().test(text.slice(labelEnd, labelEnd + 16)) || isSomethingElse(value)) return undefined;
  return secretAt("password", text.lastIndexOf(value, labelStart - link.length - value.length), value);
}

function findAtLabel(text: string, start: number, cueEnd: number): Secret[] {
  const end = endOfLabel(text, cueEnd);
  if (end === undefined) return [];
  const value = valueAfter(text, end, 110, isTiedToLabel);
  if (value) return [secretAt("password", value.start, value.text)];
  const secret = wordsAfter(text, end) ?? valueBefore(text, start, end);
  return secret ? [secret] : [];
}

function looseLabels(kind: string, cues: string[], isTied: IsTied): Detector {
  return {
    cues,
    find(text, start, cueEnd) {
      const end = endOfLabel(text, cueEnd);
      const value = end !== undefined && valueAfter(text, end, 40, isTied);
      return value && !continuesRandomText(text, start) ? [secretAt(kind, value.start, value.text)] : [];
    },
  };
}

export const passwords: Detector[] = [
  { cues: [...LABELS, ...FOREIGN_LABELS], find: findAtLabel },
  looseLabels("password", LOOSE_LABELS, isTiedToLooseLabel),
  looseLabels("key or token", [...SECRET_LABELS, ...KEY_LABELS.map((label) => `${label} key`)], isTiedToSecretLabel),
];
