/** What the words around a random value call it. */
import { ASSIGNS_CHINESE, ASSIGNS_SIGN, ASSIGNS_WORD, anyOf, DECORATION, endOf, pattern, raw } from "./patterns.js";

/**
 * - `named`: a secret's label is given this value: "the deploy key is …", "API_TOKEN=…".
 * - `mentioned`: the sentence is about a secret.
 * - `harmless`: the nearest label is that of an id, a hash or a public key.
 */
export type Label = "named" | "mentioned" | "harmless" | "none";

const REACH = 100;

const SECRET_NOUNS = raw`
  (?:api|access|secret|auth|app|private|master|licen[sc]e)?keys? (?:api|access|auth|bot|refresh)?tokens?
  (?:app|client)?secrets? credentials? creds pass(?:word|wd|phrase)? pwd bearer authorization auth pat sk psk cookies?
  (?:php|j)?sess(?:ion)?id(?==) session(?==) sid(?==) sig(?==) pepper hmac seed`;
const SECRET_CHINESE = "密钥 秘钥 私钥 令牌 凭证 凭据 密码 口令 授权码 密鑰 金鑰";

const HARMLESS_NOUNS = raw`
  u?u?ids? guid ulid sid arn commits? sha\d* md5 hash(?:e[sd])? checksum digest fingerprint thumbprint etag integrity
  revision rev nonce salt address contract mint tx txn transaction serial cursor trace slug gist pubkey cert certificate
  ssh-rsa ssh-ed25519 nistp\d+ signature ciphertext`;
const HARMLESS_CHINESE = "公钥 哈希 指纹 提交 校验 编号 地址 订单 摘要";

/** Keys and tokens that open nothing. */
const HARMLESS_QUALIFIERS = raw`
  public pub publishable anon site host gpg pgp cache idempotency primary foreign partition sort row object dedupe?
  deduplication lookup unique issue project routing s3 storage page next continuation pagination sync cursor csrf xsrf
  verification verify search-only recipient kms translation flag lock shard message correlation`;

const label = pattern("g", () => {
  const harmlessKey = raw`${anyOf(HARMLESS_QUALIFIERS)} ?(?:(?:api|ssh|signing|deploy) )?(?:key|token)s?`;
  const harmless = raw`\b(?:${harmlessKey}|${anyOf(HARMLESS_NOUNS)})\b|${anyOf(HARMLESS_CHINESE)}`;
  return raw`(${harmless})|\b${anyOf(SECRET_NOUNS)}\b|${anyOf(SECRET_CHINESE)}`;
});

const assignment = pattern("", () => {
  const assigns = raw`(?:${ASSIGNS_SIGN}|\b${ASSIGNS_WORD}|${ASSIGNS_CHINESE})`;
  const scheme = raw`(?:basic|bot|ssws|base64:|\w{0,9}[>,])`;
  return raw`^(?:[^;；=]{0,50}${assigns})?${DECORATION}*(?:${scheme}${DECORATION}*)?$`;
});

const labelAfter = pattern("", () => {
  const english = raw`(?:is|as|was|[(（—–-]|<-|←|#|//) ?(?:[\w'-]+ ){0,5}?(?:key|token|secret|password|credential)\b`;
  const chinese = `[这就]?(?:是|作为)[^，。]{0,16}(?:key|token|${anyOf(SECRET_CHINESE)})`;
  return raw`^[ \x60"'*，]*(?:${english}|${chinese})`;
});

/** Lower-case words, with those of `snake_case` and `camelCase` names set apart. */
function asWords(text: string): string {
  return text
    .replace(/([a-z])(?=[A-Z])/g, "$1 ")
    .replaceAll("_", " ")
    .toLowerCase();
}

/** The sentence up to a value. A value that opens its line continues the line above. */
function leadIn(text: string, start: number): string {
  const lines = text.slice(Math.max(0, start - REACH), start).split("\n");
  let line = lines.pop() ?? "";
  if (/^[\s>*`"'-]*(?:value["']?: *["']?)?$/.test(line)) {
    const above = lines.findLast((candidate) => !/^\s*(?:```\w*\s*)?$/.test(candidate)) ?? "";
    line = /\w{16}\W*$/.test(above) && /\d/.test(above) ? "" : `${above.trimEnd().replace(/[:：]$/, "")}:`;
  }
  return line;
}

function lastLabel(words: string): RegExpExecArray | undefined {
  let last: RegExpExecArray | undefined;
  for (let match = label().exec(words); match; match = label().exec(words)) last = match;
  return last;
}

export function labelOf(text: string, start: number, end: number): Label {
  const before = asWords(leadIn(text, start));
  const nearest = lastLabel(before);
  const gap = nearest ? before.slice(endOf(nearest)) : "";
  const isSameSentence = nearest && !/[.!?] |。/.test(gap);
  if (isSameSentence && nearest[1]) return "harmless";
  if (isSameSentence && assignment().test(gap)) return "named";

  const after = labelAfter().exec(asWords(text.slice(end, end + REACH)));
  if (after) return lastLabel(after[0])?.[1] ? "harmless" : "named";
  return nearest && !nearest[1] && gap.length < 60 ? "mentioned" : "none";
}
