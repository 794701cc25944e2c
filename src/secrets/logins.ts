/** A user and a password as a pair, with no label for the password: "login: ana / …", "sign in as ana with …". */
import { type Detector, type Secret, secretAt } from "./detector.js";
import { Likeness, passwordLikeness } from "./password-shape.js";
import { anyOf, endOf, matchAt, pattern, raw } from "./patterns.js";
import { wordAfter } from "./words.js";

const CUES = ["login", "log in", "logs in", "sign in", "signs in", "sign-in", "creds", "credential", "account"];
const MORE_CUES = ["wifi", "wi-fi", "basic auth", "账号", "帐号", "账户", "登录"];

const upToPassword = pattern("iy", () => {
  const user = raw`[\x60"']?[\w.@+-]{2,60}[\x60"']?`;
  const pair = raw`(?<![\w.@+/-])${user}(?: [/|] |[/:／](?![\s/]))`;
  const phrase = raw` (?:as|with|using) ${user},? (?:with|using|and) `;
  return raw`[^\n.。]{2,60}?(?:${pair}|${phrase})`;
});

const notAPair = pattern("i", () => raw`${anyOf("https? id sha\\d* arn")}:$|\]\(`);

function findLogin(text: string, at: number): Secret[] {
  const match = matchAt(upToPassword(), text, at);
  const word = match && !notAPair().test(match[0]) && wordAfter(text, endOf(match));
  if (!word || word.start > endOf(match) + 2) return [];
  const likeness = passwordLikeness(word.value);
  const isSpacedPair = match[0].endsWith(" / ") && /^[a-z][a-z-]+\d{2,}$/i.test(word.value);
  const isPassword = likeness === Likeness.likely || (likeness === Likeness.possible && isSpacedPair);
  return isPassword ? [secretAt("password", word.start, word.value)] : [];
}

export const logins: Detector = { cues: [...CUES, ...MORE_CUES], find: findLogin };
