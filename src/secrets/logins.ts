/** Passwords that no label names: "login: ana / …", "sign in as ana with …", "the drive unlocks with …". */
import { type Detector, secretAt } from "./detector.js";
import { isSomethingElse, passwordShape } from "./password-shape.js";
import { endOf, matchAt, pattern, raw } from "./patterns.js";
import { valueAt } from "./values.js";

const SIGN_IN_CUES = ["login", "log in", "logs in", "logged in", "sign in", "signs in", "登录"];
const ACCOUNT_CUES = ["creds", "credential", "account", "basic auth", "账号", "帐号", "账户"];

const USER = raw`[\x60"']?[\w.@+-]{2,60}[\x60"']?`;
const ASIDE = raw`(?:[^\n.。]|\.\w){0,48}?`;

/** Between a user and a password these leave little doubt, so a weaker value will do. */
const PLAIN_LINK = / \/ $|key (?:is )?$|^密码|输入 ?$/;

/** `lead` matches from the end of a cue to the start of the password. */
function login(cues: string[], lead: () => string): Detector {
  const expression = pattern("y", lead);
  return {
    cues,
    find(text, _start, end) {
      const match = matchAt(expression(), text, end);
      const value = match && valueAt(text, endOf(match));
      if (!value) return [];
      const shape = passwordShape(value.text);
      const isWeak = shape === "probable" && PLAIN_LINK.test(match[0]);
      const isPassword = (shape === "likely" || isWeak) && !isSomethingElse(value.text);
      return isPassword ? [secretAt("password", value.start, value.text)] : [];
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
