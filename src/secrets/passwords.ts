/** Passwords after or before their label. The looser the tie to the label, the more a value must look like one. */
import { type Detector, type Secret, secretAt } from "./detector.js";
import { Likeness, passwordLikeness } from "./password-shape.js";
import {
  ASSIGNS_CHINESE,
  ASSIGNS_SIGN,
  ASSIGNS_WORD,
  anyOf,
  DECORATION,
  endOf,
  matchAt,
  pattern,
  raw,
} from "./patterns.js";
import { isPasswordPlaceholder } from "./placeholders.js";
import { type Word, wordAfter } from "./words.js";

const KIND = "password";
const MOST_WORDS = 14;
const CHINESE_LABELS = ["密码", "密碼", "口令", "暗号"];

const PLAIN_LABEL = `pass(?:word|wd|phrase|code|wort)s?|pass phrase|${CHINESE_LABELS.join("|")}`;
/** These have other meanings, so they count only right beside their value. */
const LOOSE_LABEL = raw`(?<![a-z])(?:pass|pwd?|psk)|(?<=require|store|key|ssh|db|master)pass|secret(?:[_ ]?key)?|(?<=(?:wi-?fi|wpa2?|wep|network|shared) )key`;
const VARIANT = raw`(?:[_-]?(?:prod|production|staging|dev|old|new|\d))?`;
const label = pattern("iy", () => raw`(?:(${PLAIN_LABEL})|${LOOSE_LABEL})${VARIANT}(?:(?<!\w)|(?![a-z\d]|[_-][a-z]))`);

/** "The password policy is …" goes on about something else. */
const otherSubject = pattern("iy", () => {
  const english = raw`
    managers? polic(?:y|ies) hash\w* reset\sl\w+ resets? rules? length fields? files? prompts? less flow page form
    strength expir\w+ auth\w* vault store storage input names? path id hint requirements? history complexity validat\w+
    entry item scann\w+ generator`;
  const chinese = "管理 策略 规则 长度 哈希 学 提示 文件 字段 强度 复杂度 存 保存 放在";
  return raw` ?(?:${anyOf(english)}\b(?! to\b)|${anyOf(chinese)})`;
});

/** Matches, looking back from a value, if the label is assigned to it. */
const assigned = pattern("iy", () => {
  const assigns = raw`(?:${ASSIGNS_SIGN}|\b${ASSIGNS_WORD}|${ASSIGNS_CHINESE}|\w>)`;
  return raw`(?<=${assigns}${DECORATION}{0,8}(?:\s{1,12}(?:\x60{3}\w{0,9}\s{1,12}|[->] )?\x60?)?)`;
});

/** Matches, looking back from a value, if it is a place, a user or an id. */
const describedOtherwise = pattern("iy", () => {
  const words = raw`
    in at on for from under by via of see per into inside user(?:name)? login account ssid network host server commit
    ticket id name[ds]? called entry item vault version branch tag model e\.g\. like hash`;
  return raw`(?<=(?:\b${anyOf(words)}(?: the| is)?|用户名?|账号|帐号|[在见])[是为:：=]?${DECORATION}{0,4})`;
});

const SENTENCE_END = /[.!?]\s|[。！？]|\n/;
const ONTO_NEXT_LINE = /^[^\n]{0,30}?[:：]?[*_ ]{0,4}\r?\n[\s>*-]{0,12}(?:`{3}\w{0,9}\s{1,9})?[`"]?$/;
const ENDS_LINE = /[`"'*]{0,3}[.,;。]?[ |]{0,4}(?:\r?\n|$)/y;
const HOLDS_LABEL = /pass|pw|secret/i;

function findAfter(text: string, labelStart: number, labelEnd: number, isPlain: boolean): Word | undefined {
  let from = labelEnd;
  let isStillAboutLabel = true;
  for (let count = 0; count < (isPlain ? MOST_WORDS : 4); count++) {
    const word = wordAfter(text, from);
    if (!word) return undefined;
    const gap = text.slice(from, word.start);
    if (/^[\s>*-]*```/.test(text.slice(word.start - 1, word.start + 3))) return undefined;
    const isOnNextLine = gap.includes("\n");
    if (isOnNextLine ? !(ONTO_NEXT_LINE.test(gap) && matchAt(ENDS_LINE, text, word.next)) : SENTENCE_END.test(gap)) {
      return undefined;
    }

    const likeness = passwordLikeness(word.value);
    if (likeness !== Likeness.none) {
      const isBeside = count === 0 && gap.length <= 8;
      const isAssigned = isStillAboutLabel && matchAt(assigned(), text, word.start) !== null;
      if (likeness === Likeness.word) {
        if (isPlain && isAssigned && !isOnNextLine && isWordPassword(text, labelStart, word, isBeside)) return word;
      } else if (!matchAt(describedOtherwise(), text, word.start) && gap !== "") {
        const isLikely = likeness === Likeness.likely;
        if (isPlain ? isLikely || isAssigned || (isBeside && /\d/.test(word.value)) : isLoosePassword()) return word;
        function isLoosePassword(): boolean {
          return isLikely
            ? isAssigned || isBeside
            : isAssigned && isBeside && /^[a-z]+\d{2,}\W?$/i.test(word?.value ?? "");
        }
      } else if (gap === "" && /\W$/.test(text.slice(labelStart, labelEnd))) return word;
    }
    // The next label has its own turn, which also keeps the scan linear.
    if (isOnNextLine || HOLDS_LABEL.test(word.value) || /密[码碼]|口令|暗号/.test(gap)) return undefined;
    if (/[;；]/.test(gap) || (count > 0 && /[:=：]/.test(gap))) isStillAboutLabel = false;
    from = word.next;
  }
  return undefined;
}

/** Letters alone are a password only where nothing else could stand. */
function isWordPassword(text: string, labelStart: number, word: Word, isBeside: boolean): boolean {
  if (word.value.length < 6 || isPasswordPlaceholder(word.value) || /pass|secret|_/i.test(word.value)) return false;
  const isEnvironment = isBeside && /^PASS[A-Z]+=$/.test(text.slice(labelStart, word.start));
  return isEnvironment || (word.quoted && isBeside && /\bis /.test(text.slice(labelStart, word.start)));
}

/** "… is the password", "use … as the wifi password", "… 是密码". */
const valueBefore = pattern("iy", () => {
  const english = raw` (?:is|as|was|for|\(|[—–-]) ?(?:[\w'-]{1,20} ){0,4}`;
  const chinese = raw` ?[，]?[这就]?(?:是|作为)[^\s，。]{0,12} ?`;
  return raw`(?<=(?<![!#-&(-_a-~])(?:\*\*)?([!#-&(-_a-~]{6,64}?)(?:\*\*|["'\x60”」])?(?:${english}|${chinese}))`;
});

function findPassword(text: string, at: number): Secret[] {
  const match = matchAt(label(), text, at);
  if (!match || matchAt(otherSubject(), text, endOf(match))) return [];
  const isPlain = match[1] !== undefined;
  const word = findAfter(text, at, endOf(match), isPlain);
  if (word) return [secretAt(isPlain ? KIND : "password or secret", word.start, word.value)];

  const value = isPlain && matchAt(valueBefore(), text, at)?.[1];
  if (!value || passwordLikeness(value) !== Likeness.likely) return [];
  return [secretAt(KIND, text.lastIndexOf(value, at), value)];
}

export const passwords: Detector = { cues: ["pass", "pw", "psk", "secret", ...CHINESE_LABELS], find: findPassword };
