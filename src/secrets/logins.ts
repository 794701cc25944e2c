/** Passwords that no label names: "login: ana / …", "sign in as ana with …", "the drive unlocks with …". */
import type { Detector } from "./detector.js";
import { isPlausible, isSomethingElse, passwordShape } from "./password-shape.js";
import { endOf, matchAt, pattern, raw } from "./patterns.js";
import { valueAt, wholeSecret } from "./values.js";

const SIGN_IN_CUES = ["login", "log in", "logs in", "logged in", "sign in", "signs in", "登录"];
const ACCOUNT_CUES = ["creds", "credential", "account", "basic auth", "账号", "帐号", "账户"];

const USER = raw`[\x60"']?[\w.@+-]{2,60}[\x60"']?`;
const ASIDE = raw`(?:[^\n.。]|\.\w){0,48}?`;

/** Between a user and a password these leave little doubt, so a weaker value will do. */
const PLAIN_LINK = / \/ $|key (?:is )?$|^密码|输入 ?$/;
/** "Login: SSO / Okta2024" pairs two names. A user's name is seldom capitalized, though a wifi network's is. */
const PRODUCT_BEFORE = /^[^Ww].*[ :：](?!Admin)[A-Z]\w* ?\/ ?$/;

/** `lead` matches from the end of a cue to the start of the password. */
function login(cues: string[], lead: () => string): Detector {
  const expression = pattern("y", lead);
  return {
    cues,
    find(text, start, end) {
      const match = matchAt(expression(), text, end);
      const value = match && valueAt(text, endOf(match));
      if (!value) return [];
      const shape = passwordShape(value.text);
      const isLinked = shape === "namelike" || (isPlausible(shape) && PLAIN_LINK.test(match[0]));
      const isPassword = shape === "likely" || (isLinked && !PRODUCT_BEFORE.test(text.slice(start, value.start)));
      return isPassword && !isSomethingElse(value.text) ? [wholeSecret("password", text, value)] : [];
    },
  };
}

export const logins: Detector[] = [
  login([...SIGN_IN_CUES, ...ACCOUNT_CUES], () => {
    const pair = raw`(?<=[ (（:：\x60"'是为])(?!https?:|id:|sha\d*:)${USER}(?: [/|] |[/:／](?![\s/])|(?<=["']), ?)`;
    const phrase = `(?:as|with|using) ${USER},? (?:with|using|and) `;
    return raw`${ASIDE}(?:${pair}|${phrase})(?:\*\*)?`;
  }),
  login(["加密", "解压", "解锁"], () => raw`[^\n。]{0,20}?输入 ?`),
  login(["creds", "credential"], () => raw`s?(?::\**| is| are) (?![^\s:/]{0,60}[:/])`),
  login(["creds", "credential"], () => raw`${ASIDE} are ${USER} and `),
  login(["wifi", "wi-fi", "ssid"], () => raw`${ASIDE}(?:\S \/ |\bkey (?:is )?|\bkey: )`),
  login(
    ["admin", "root"],
    () => raw`(?<![\w/.-]admin|[\w/.-]root)[\x60"']?(?: / |(?::|(?<=n)/)(?![\s/])| (?:and|和) )`,
  ),
  login([" / "], () => raw`(?<=@[\w.-]{1,40}\.[a-z]{2,9}[\x60"']? / )`),
  login(["auth=(", "basicauth("], () => `${USER}, ?`),
  login(
    ["unlock", "decrypt", "encrypted", "protected", "opens with"],
    () => raw`(?:(?<=with)|\w{0,3}(?: [\w.-]{1,20}){0,3}? (?:with|using)) `,
  ),
];
