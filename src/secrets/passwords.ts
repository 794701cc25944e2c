/** Passwords after or before their label. The looser the tie to the label, the more a value must look like one. */
import { type Detector, type Secret, secretAt } from "./detector.js";
import { passwordShape } from "./password-shape.js";
import { ASSIGNS, anyOf, DECORATION, endOf, matchAt, NEXT_LINE, pattern, raw, testAt } from "./patterns.js";
import { isPasswordPlaceholder } from "./placeholders.js";
import { type Value, valueAt } from "./values.js";

const LABELS = ["password", "passwd", "passphrase", "pass phrase", "passcode", "密码", "密碼", "口令", "暗号"];
const FOREIGN_LABELS = ["passwort", "kennwort", "mot de passe", "contraseña", "パスワード", "비밀번호"];

/** These have other meanings too, or mostly label long tokens, so they count only close to their value. */
const LOOSE_LABELS = [
  "pass",
  "pw",
  "pwd",
  "psk",
  "secret",
  "requirepass",
  "storepass",
  "keypass",
  "masterauth",
  "密钥",
];
const KEY_LABELS = ["api", "secret", "access", "encryption", "signing", "master", "network", "shared", "wifi", "wpa"];
const TOKEN_LABELS = ["apikey", "secret key base", "api token", "auth token", "access token"];

const REACH = 120;

/** The rest of a label such as `PASSWORD_PROD`. It fails on `passed`, `password_file` and `${PASSWORD}@host`. */
const LABEL_END =
  /s?(?:[_-]?(?:prod|PROD|staging|STAGING|dev|DEV|old|OLD|new|NEW|\d))?(?![A-Za-z\d@}/]|[_.-][A-Za-z]|(?<=:secret):)/y;

/** Skips separators and plain words up to something that could be a value. The next label gets its own turn. */
const toCandidate = pattern("y", () => {
  const nextLabel = raw`(?:[Pp]ass(?:word|wd|phrase|code)?s?|PASS(?:WORD)?|pwd?|[Ss]ecret)[\s:=]|密[码碼钥]|口令|暗号`;
  const plainWord = raw`[A-Za-z][a-z]{0,20}(?:'[a-z]{1,2})?(?=[.,:;!?)*]{0,3}(?:[^!-~]|$)|[=:]["'\x60])`;
  const separator = raw`[^!-~“‘「。！？\n]|[:=|,;>()\]}\\]|\*\*|[*_/-](?![!-~])|(?<=[!-;?-Z^-z])["'\x60](?![\w$@#])|\x60{3}\w{0,9}`;
  const lineBreak = raw`(?<=[:：*#\x60\r\n]|[a-z码] ?)\n`;
  return `(?:(?!${nextLabel})(?:${plainWord}|${separator}|${lineBreak})){0,60}`;
});

/** "The password policy is …" goes on about something else. */
const otherSubject = pattern("i", () => {
  const english = raw`
    managers? polic(?:y|ies) hash\w* resets? rules? length fields? files? prompts? flow page form strength expir\w+
    auth\w* vault store storage input names? path id hint requirements? history complexity validat\w+ entry item
    scann\w+ generator rotation`;
  return raw`^ ?(?:${anyOf(english)}\b(?! to\b)|${anyOf("管理 策略 规则 长度 哈希 学 提示 文件 字段 强度 复杂度")})`;
});

/** The whole of the text between a label and the value that it is given. */
const assignment = pattern("i", () => {
  const aside = raw`(?:[^;；:：=\n]{0,70}|[^;；\n]{0,40}\))`;
  return raw`^(?:${aside}(?:${ASSIGNS}|>)${DECORATION}*(?:${NEXT_LINE})?|${DECORATION}*${NEXT_LINE})$`;
});

/** The end of the text before a value that is a place, a user or an id. */
const otherRole = pattern("i", () => {
  const english = raw`
    in at on for from under by via of see per into inside user(?:name)? login account ssid network host server commit
    ticket id name[ds]? called entry item vault version branch tag model like hash as\sin`;
  return raw`(?:\b${anyOf(english)}(?: the)?|\b(?:user(?:name)?|ssid|id|name)(?: is|:|=)|(?:用户名?|账号|帐号)[是为:：]?|[在见到给])${DECORATION}*$`;
});

const BESIDE = /^[ \t*`"'“”「(\]\\]{1,6}$/;
const ENDS_LINE = /[.,;。]?[ *|]{0,4}(?:\r?\n|$)/y;

type Tie = "assigned" | "beside" | "near";
type Accepts = (value: Value, tie: Tie, gap: string) => boolean;

function tieOf(gap: string, text: string, value: Value): Tie | undefined {
  if (otherSubject().test(gap) || otherRole().test(gap)) return undefined;
  const isAssigned = assignment().test(gap);
  if (gap.includes("\n")) return isAssigned && testAt(ENDS_LINE, text, value.next) ? "assigned" : undefined;
  if (isAssigned) return "assigned";
  if (gap === "") return /\w/.test(text.charAt(value.start - 1)) ? undefined : "beside";
  return BESIDE.test(gap) ? "beside" : "near";
}

function valueAfter(text: string, labelEnd: number, mostValues: number, accepts: Accepts): Value | undefined {
  let at = labelEnd;
  for (let count = 0; count < mostValues && at - labelEnd < REACH; count++) {
    at += matchAt(toCandidate(), text, at)?.[0].length ?? 0;
    const value = valueAt(text, at);
    if (!value) return undefined;
    if (passwordShape(value.text) !== "no") {
      const gap = text.slice(labelEnd, value.start);
      const tie = tieOf(gap, text, value);
      if (tie && accepts(value, tie, gap)) return value;
    }
    if (/pass|pw|secret|key|token|[.!?]$/i.test(text.slice(at, value.next))) return undefined;
    at = value.next;
  }
  return undefined;
}

const SENTENCE_WORD =
  /\b(?:the|an?|is|are|was|be|to|of|in|on|at|as|for|and|or|not|no|with|from|by|it|its|must|too|ask|see|same|enter|when|each|every|only|but|if|has|you|this|that|than|per|via)\b/i;
/** What is said about a password, as opposed to what it is. */
const DESCRIPTION =
  /(?:ed|ing|ble|ive|al|ly|ent|ous|less|ory|ary|en|wn|where|et|ct|ic|ate)$|pass|secret|warden|vault|keychain|string|stdin|_/i;

function isChosenWords(words: string): boolean {
  if (words.length < 6 || isPasswordPlaceholder(words)) return false;
  const list = words.split(" ");
  if (list.length === 1) return !DESCRIPTION.test(words);
  const describing = list.filter((word) => /(?:[^e]ed|ly)$/.test(word));
  return list.length >= 3 && describing.length === 0 && !SENTENCE_WORD.test(words) && !/pass|[A-Z]/.test(words);
}

const acceptsAfterLabel: Accepts = (value, tie, gap) => {
  const shape = passwordShape(value.text);
  if (shape === "likely") return true;
  if (shape === "words")
    return tie === "assigned" && value.isQuoted && !/\bbe\b|[|\n→(]|`.*`/.test(gap) && isChosenWords(value.text);
  return tie === "assigned" || (tie === "beside" && /\d|[-.]\w+[-.]\w+[-.]/.test(value.text));
};

const acceptsAfterLooseLabel: Accepts = (value, tie, gap) => {
  const shape = passwordShape(value.text);
  if (shape === "likely") return tie === "beside" || (tie === "assigned" && gap.length <= 40);
  const isWordAndNumber = shape === "possible" && /^[a-z]{3,}\d{2,}$|^\w+(?:-[a-z]+){3,}$/i.test(value.text);
  return isWordAndNumber && tie === "assigned" && gap.length <= 6;
};

/** Unquoted words count only where nothing else could stand: they fill a variable, or end the sentence. */
const BARE_WORDS =
  /(?:(?<=PASS[A-Z]{2,6})=|(?<=(?:[Ww]i-?[Ff]i|router|[Mm]y|[Hh]er|[Hh]is|[Oo]ur) pass\w{2,6})(?: is|:) |(?<=phrase)(?: is|:\**) )([A-Za-z][a-z]{2,20}(?: [a-z]{3,12}){0,7})(?=\.?(?:\r?\n|$)|\. )/y;

/** Looks back from a label for "… is the password", "use … as the wifi password", "… 是密码". */
const valueBefore = pattern("y", () => {
  const english = raw` (?:is|as|was|for|[(—–-]) ?(?:[\w'-]{1,20} ){0,4}`;
  const chinese = raw` ?，?[这就]?(?:是|作为)[^\s，。]{0,12} ?`;
  return raw`(?<=(?:^|[^!#-)+-_a-~])([!#-&(-_a-~]{6,64}?)(?:\*\*|["'\x60”」])?(${english}|${chinese}))`;
});

function passwordBefore(text: string, start: number, end: number): Secret[] {
  const [, value, link = ""] = matchAt(valueBefore(), text, start) ?? [];
  if (!value || otherSubject().test(text.slice(end, end + 16))) return [];
  const shape = passwordShape(value);
  const isPassword =
    shape === "likely" ||
    (shape === "possible" && /^ (?:as|is) (?:the|your|my) (?:\w+ )?$/.test(link) && /\d/.test(value));
  return isPassword ? [secretAt("password", text.lastIndexOf(value, start - link.length), value)] : [];
}

function findAtLabel(text: string, start: number, end: number): Secret[] {
  const rest = text.charCodeAt(end - 1) > 127 ? "" : matchAt(LABEL_END, text, end)?.[0];
  if (rest === undefined) return [];
  const value = valueAfter(text, end + rest.length, 5, acceptsAfterLabel);
  if (value) return [secretAt("password", value.start, value.text)];
  const words = matchAt(BARE_WORDS, text, end);
  if (words?.[1] && isChosenWords(words[1])) return [secretAt("password", endOf(words) - words[1].length, words[1])];
  return passwordBefore(text, start, end);
}

function findAtLooseLabel(text: string, _start: number, end: number): Secret[] {
  const rest = text.charCodeAt(end - 1) > 127 ? "" : matchAt(LABEL_END, text, end)?.[0];
  const value = rest !== undefined && valueAfter(text, end + rest.length, 2, acceptsAfterLooseLabel);
  return value ? [secretAt("password or secret", value.start, value.text)] : [];
}

export const passwords: Detector[] = [
  { cues: [...LABELS, ...FOREIGN_LABELS], find: findAtLabel },
  { cues: [...LOOSE_LABELS, ...TOKEN_LABELS, ...KEY_LABELS.map((label) => `${label} key`)], find: findAtLooseLabel },
];
