/** Secrets with a form of their own that follow a label: PINs, recovery codes, one-time password seeds. */
import { capturedSecret, type Detector, type Secret, secretAt } from "./detector.js";
import { ASSIGNS, anyOf, DECORATION, endOf, matchAt, NEXT_LINE, pattern, raw, testAt } from "./patterns.js";
import { isTokenPlaceholder } from "./placeholders.js";
import { randomness } from "./randomness.js";
import { describesEarlierNoun, followsStrayTo, isAboutSomethingElse, staysOnSubject } from "./subject.js";

interface Form {
  kind: string;
  source: string;
  /** A quick test from the end of a cue that spares most notes the full pattern. `(?=(…))\1` does not backtrack. */
  hint: RegExp;
  accepts: (value: string) => boolean;
  /** Another quick test, of the text on both sides of a cue in lower case. */
  nearby?: () => RegExp;
  isList?: boolean;
}

const DIGITS = "\\d{4,8}[#*]?|\\d\\d?-\\d\\d?-\\d\\d?|\\d{3}[ -]\\d{3}|\\d(?:[ -]\\d){3,7}";
const UNIT = " ?(?:[年月次个位秒天]|times|ms|second|char|bit|day|digit)";
const PIN: Form = {
  kind: "PIN or access code",
  source: `(?:${DIGITS})(?!${UNIT})`,
  hint: /(?=([^\d.]{0,64}))\1(?=\d)(?:\d\d?[^\d.]{1,30}?)?(?!20\d\d-)\d[ -]?\d[ -]?\d/y,
  accepts: (value) => !/^(?:(\d)\1+|1234(?:56?)?(?:78)?|20[23]\d)$/.test(value),
};

const CARD_CODE: Form = { ...PIN, kind: "card security code", source: "(?!123)\\d{3,4}" };

const GROUPS = "[a-z\\d]{4,8}(?:-[a-z\\d]{4,8}){1,11}";
const RECOVERY_CODE: Form = {
  kind: "recovery code or licence key",
  source: `${GROUPS}|\\d{4} \\d{4}|[a-z\\d]{8,32}`,
  hint: /(?=([^\d-]{0,80}))\1[\d-]/y,
  accepts: (value) =>
    !isTokenPlaceholder(value) &&
    !/xxxx|^(?:19|20)\d\d\D|^1234|^[a-z]+-\d+$/i.test(value) &&
    (!/[a-z]/i.test(value) || randomness(value) >= (/\d/.test(value) ? 0.25 : 0.4)),
  isList: true,
};

const APP_PASSWORD: Form = {
  kind: "app password",
  source: "[a-z\\d]{4}(?:[ -]?[a-z\\d]{4}){3}(?:(?: [a-z\\d]{4}){2}(?! ?\\w))?",
  hint: /.{0,70}?\w{4}[ -]?\w{4}[ -]?\w{4}/sy,
  accepts: (value) => randomness(value) >= 0.3 && !/xxxx|abcd/i.test(value),
};

const OTP_SEED: Form = {
  kind: "one-time password seed",
  source: "[a-z2-7]{16,64}|[a-z2-7]{4}(?: [a-z2-7]{4}){3,7}",
  hint: /(?:\W{1,9}(?=(\w{1,15}))\1){0,9}?\W{1,9}\w{4}(?:\w{12}| \w{4} \w{4} \w{4})/y,
  accepts: (value) => randomness(value) >= 0.35 && !isTokenPlaceholder(value.replaceAll(" ", "")),
};

const LOCKS = `
  door gate garage alarm entry access lock unlock lockbox keybox box safe keypad padlock locker building security
  disarm voicemail house apartment bike phone ipad iphone sim entrance secret`;
const LOCK_CODE: Form = { ...PIN, nearby: pattern("", () => raw`\b${anyOf(LOCKS)}(?:co|_|\b)`) };

/** From the end of a label to its value: " for the back door is ", ": ", or a line break and a list marker. */
function assigned(links = ASSIGNS): string {
  const aside = raw`${staysOnSubject()}(?:[^\n.。;:=]|\.\w){0,50}?`;
  return raw`(?:${aside}${links})??${DECORATION}{0,6}(?:${NEXT_LINE}|(?=\s*1\. )\s{0,4})?(?:1[.)] )?`;
}

const NAME_END = "(?:'?s)?(?![a-z])";
const VALUE_END = "(?![\\w%]|[-./:,]\\d|[-!@$^&+?]\\w)";
const LIST_SEPARATOR = "(?:[\\s,;、，`\"'*/-]|\\d\\d?\\. |and ){1,12}";

function isGivenToLabel(text: string, labelStart: number, labelEnd: number, valueStart: number): boolean {
  const gap = text.slice(labelEnd, valueStart).toLowerCase();
  return !isAboutSomethingElse(gap) && !describesEarlierNoun(text, labelStart) && !followsStrayTo(text, valueStart);
}

/** `lead` matches from the end of a cue to the value; it may look back for a qualifier. */
function code({ kind, source, hint, nearby, accepts, isList }: Form, cues: string[], lead: () => string): Detector {
  const first = pattern("iy", () => raw`${lead()}(?<![a-z\d])(${source})${VALUE_END}`);
  const further = pattern("iy", () => `${LIST_SEPARATOR}(${source})${VALUE_END}`);
  return {
    cues,
    find(text, start, end) {
      if (!testAt(hint, text, end)) return [];
      if (nearby && !nearby().test(text.slice(Math.max(0, start - 16), end + 70).toLowerCase())) return [];
      const secrets: Secret[] = [];
      let match = matchAt(first(), text, end);
      while (match?.[1] && accepts(match[1])) {
        secrets.push(capturedSecret(kind, match));
        match = isList ? matchAt(further(), text, endOf(match)) : null;
      }
      return secrets[0] && isGivenToLabel(text, start, end, secrets[0].start) ? secrets : [];
    },
  };
}

const PIN_BEFORE = /(?<=(?<![\w.#-])(\d{4,8})([`"*]{0,2} (?:is|as) (?:the|my|her|his|our|your) (?:\w{1,12} ){0,2}))/y;

/** "… is the PIN for the tablet". */
const pinBeforeLabel: Detector = {
  cues: ["pin", "passcode", "door code", "gate code", "alarm code"],
  find(text, start, end) {
    const [, value, link = ""] = matchAt(PIN_BEFORE, text, start) ?? [];
    const isPin = value && PIN.accepts(value) && !/\w/.test(text.charAt(end));
    return isPin ? [secretAt(PIN.kind, start - link.length - value.length, value)] : [];
  },
};

export function codes(): Detector[] {
  return [
    code(PIN, ["pin"], () => {
      const postal = raw`(?:postal|address|\bzip|post office)`;
      const notPostal = raw`(?<!${postal}[^\n]{0,60})(?![^\n]{0,50}${postal})`;
      const notVerb = raw`(?! (?:it|the|at|\w+ to)\b)`;
      const notOtherPin = "(?<!(?:version|dependency|package|map|location|gpio|header)[ _-]pin)";
      return `${notOtherPin}(?: ?(?:code|number))?${NAME_END}${notVerb}${notPostal}${assigned()}`;
    }),
    code(PIN, ["password", "passcode", "密码", "密碼", "口令", "门禁", "解锁码", "锁屏码", "安全码"], () => {
      return `码?${NAME_END}(?![@}_])${assigned()}(?<!(?:port|端口).{0,4})`;
    }),
    code(LOCK_CODE, ["code", "combo", "combination"], () => {
      const lock = raw`\b${anyOf(LOCKS)}`;
      const ofLock = raw` (?:for|to|on|of) (?:[\w'’]{1,12} ){0,3}${lock}\b`;
      const lockFollows = raw`(?= is \S{4,10}${ofLock})`;
      const otherCode = `(?<!${anyOf("area post postal zip country error exit status fault tax product model")}[ _-]code)`;
      return `${otherCode}(?:(?<=${lock}:?[ _-]?co[a-z]{2,9})${NAME_END}|${ofLock}|${lockFollows})${assigned()}`;
    }),
    code(PIN, ["disarm", "keypad", "lockbox", "padlock", "unlock", "alarm", "door", "safe"], () => {
      const keyIn = raw`\b(?:enter|punch in|key in|type|dial|opens? with)`;
      const unlockWith = raw`(?<=(?:unlock|disarm)\w{0,2}(?: \w{1,12}){0,3}) with`;
      return raw`[^\n.]{0,40}?(?:${keyIn}|${unlockWith}) ${DECORATION}?`;
    }),
    pinBeforeLabel,
    code(CARD_CODE, ["cvv", "cvc"], () => `2?${assigned()}`),
    code(
      RECOVERY_CODE,
      ["recovery code", "recovery key", "backup code", "scratch code", "恢复码", "恢复密钥", "备用码", "备用验证码"],
      () => NAME_END + assigned(`(?:${ASSIGNS}|,|(?=\\r?\\n))`),
    ),
    code(
      RECOVERY_CODE,
      ["license key", "licence key", "product key", "activation code", "激活码"],
      () => NAME_END + assigned(),
    ),
    code(
      APP_PASSWORD,
      ["app password", "application password", "specific password", "专用密码", "授权码"],
      () => NAME_END + assigned(),
    ),
    code(
      OTP_SEED,
      ["totp", "otp", "2fa", "mfa", "authenticator"],
      () => `(?:[ _-](?:setup )?(?:seed|secret|key))?${assigned()}`,
    ),
  ];
}
