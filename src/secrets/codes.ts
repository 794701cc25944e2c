/** Secrets with a form of their own that follow a label: PINs, recovery codes, one-time password seeds, seed phrases. */
import { type Detector, type Secret, secretAt } from "./detector.js";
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
import { isTokenPlaceholder } from "./placeholders.js";
import { randomness } from "./randomness.js";

interface Code {
  kind: string;
  cues: string[];
  /** Matches from the cue; it may look back for a qualifier. */
  label: () => string;
  value: () => string;
  accepts: (value: string) => boolean;
  isList?: boolean;
}

const LOCKS = raw`
  door gate garage alarm entry access lock unlock lockbox keybox box safe keypad padlock locker building security
  disarm voicemail house apartment office bike phone ipad iphone sim entrance secret`;

const PIN_LABELS = (): string => raw`
  (?<![a-z])pin(?:\s?(?:code|number)|\s?码)?(?![a-z])(?!\s(?:to|it|the|at|\w+\sto)\b)
  pass(?:code|word) (?<=\b${anyOf(LOCKS)}[\s_-]?)(?:code|combo|combination)\b
  (?:code|combo|combination)\s(?:for|to|on|of)\s(?:[\w'’]{1,12}\s){0,3}${anyOf(LOCKS)}\b
  密[码碼] 口令 门禁码? 解锁码 安全码`;

const GROUP = "[A-Za-z\\d]{4,8}";
const GROUPED = raw`${GROUP}(?:-${GROUP}){1,11}`;
const isCode = (value: string): boolean =>
  !isTokenPlaceholder(value) &&
  !/xxxx|^(?:19|20)\d\d\D|1234/i.test(value) &&
  (!/[a-z]/i.test(value) || isScrambled(value));
const isScrambled = (value: string): boolean => randomness(value) >= (/\d/.test(value) ? 0.25 : 0.4);

/** Common words that no seed phrase holds. */
const SENTENCE_WORD = /\b(?:the|and|for|with|from|are|was|not|its|has|but|your|their|should|which|words|(\w+) \1 \1)\b/;

const CODES: Code[] = [
  {
    kind: "PIN or access code",
    cues: ["pin", "pass", "code", "combo", "combination", "密码", "密碼", "口令", "门禁", "解锁码", "安全码"],
    label: () => anyOf(PIN_LABELS()),
    value: () =>
      raw`(?:\d{4,8}[#*]?|\d\d-\d\d-\d\d(?<!\d\d\d-.{5})|\d{3}[ -]\d{3})(?! ?(?:[年月次个位]|times|ms|chars?|bits?|days|digits))`,
    accepts: (value) => !/^(?:(\d)\1+|1234(?:56?)?(?:78)?|20[23]\d)$/.test(value),
  },
  {
    kind: "card security code",
    cues: ["cvv", "cvc"],
    label: () => raw`cv[vc]2?\b`,
    value: () => raw`\d{3,4}`,
    accepts: (value) => !/^(?:(\d)\1+|1234?)$/.test(value),
  },
  {
    kind: "recovery code",
    cues: ["recovery", "backup", "scratch", "恢复", "备用码"],
    label: () => raw`(?:recovery|backup|scratch)[ _-]?(?:codes?|keys?)\b|恢复(?:代?码|密钥)|备用码`,
    value: () => raw`(?:${GROUPED}|\d{4} \d{4}|[A-Za-z\d]{8,15})`,
    accepts: isCode,
    isList: true,
  },
  {
    kind: "licence key",
    cues: ["licen", "product key", "activation", "激活码"],
    label: () => raw`(?:licen[sc]e|product|activation)[ _-]?(?:key|code)\b|激活码`,
    value: () => raw`${GROUP}(?:-${GROUP}){2,9}`,
    accepts: isCode,
  },
  {
    kind: "app password",
    cues: ["pass", "密码", "授权码"],
    label: () => "(?<=app(?:lication)?(?:.specific)?.|smtp.|mail.)pass(?:word)?|(?<=专用)密码|授权码",
    value: () => raw`[a-z\d]{4}(?:[ -]?[a-z\d]{4}){3}(?:(?: [a-z\d]{4}){2}(?! ?\w))?`,
    accepts: (value) => isCode(value) || (randomness(value) >= 0.3 && !/xxxx|abcd/i.test(value)),
  },
  {
    kind: "one-time password seed",
    cues: ["otp", "2fa", "mfa", "authenticator"],
    label: () => raw`(?:otp|2fa|mfa|authenticator)(?:[ _-](?:setup )?(?:seed|secret|key))?\b`,
    value: () => raw`(?:[a-z2-7]{16,64}|[a-z2-7]{4}(?: [a-z2-7]{4}){3,7})`,
    accepts: (value) => randomness(value) >= 0.35 && !isTokenPlaceholder(value.replaceAll(" ", "")),
  },
  {
    kind: "recovery phrase",
    cues: ["seed", "mnemonic", "recovery", "backup", "wallet", "助记词", "恢复"],
    label: () =>
      raw`(?:recovery|backup)[ _](?:phrase|words)|(?:seed|mnemonic|wallet)(?:[ _](?:phrase|words))?|助记词|恢复短语`,
    value: () =>
      raw`(?:1[.)] )?[a-z]{3,8}(?:,?\s{1,4}(?:\d\d?[.)] )?[a-z]{3,8}\b){11}(?:(?:,?(?: |\s{1,4}\d\d[.)] )[a-z]{3,8}\b){3}){0,4}`,
    accepts: (value) => !SENTENCE_WORD.test(value) && !/[A-Z]/.test(value),
  },
];

/** From the end of a label to its value: "… for the back door is ", ": ", or a line break and a list marker. */
function lead(): string {
  const assigns = raw`(?:${ASSIGNS_SIGN}|\b${ASSIGNS_WORD}\b|${ASSIGNS_CHINESE})`;
  const nextLine = raw`\r?\n\s{0,9}(?:\x60{3}\w{0,9}\s{1,9}|[-*>] |1\. (?![a-z]{3,8}\s))?[\x60"]?`;
  return raw`(?:[^\n.。;:=]{0,50}?${assigns})??${DECORATION}{0,6}(?:${nextLine})?`;
}

const VALUE_END = raw`(?![\w%]|[-./:,]\d|-\w)`;
const LIST_SEPARATOR = raw`(?:[\s,;、，\x60"'*/-]|\d\d?\. |and ){1,12}`;

export const codes: Detector[] = CODES.map(({ kind, cues, label, value, accepts, isList }) => {
  const labelled = pattern("iy", label);
  const first = pattern("iy", () => raw`${lead()}(?<![A-Za-z\d])(${value()})${VALUE_END}`);
  const further = pattern("iy", () => `${LIST_SEPARATOR}(${value()})${VALUE_END}`);
  return {
    cues,
    find(text, at) {
      const secrets: Secret[] = [];
      const named = matchAt(labelled(), text, at);
      let match = named && matchAt(first(), text, endOf(named));
      while (match?.[1] && accepts(match[1])) {
        secrets.push(secretAt(kind, endOf(match) - match[1].length, match[1]));
        match = isList ? matchAt(further(), text, endOf(match)) : null;
      }
      return secrets;
    },
  };
});
