/** What the words around a random value call it. */
import {
  ASSIGNS,
  DECORATION,
  lazy,
  matchAt,
  NEXT_LINE,
  pattern,
  raw,
  STAYS_ON_SUBJECT,
  testAt,
  wordsOf,
} from "./patterns.js";

/**
 * - `named`: a secret's label is given this value: "the deploy key is …", "API_TOKEN=…".
 * - `mentioned`: the sentence is about a secret.
 * - `harmless`: the label is that of an id, a hash or a public key.
 */
export type Label = "named" | "mentioned" | "harmless" | "none";

const NOUNS = {
  secret: `
    key keys apikey accesskey secretkey authkey appkey privatekey privkey masterkey licensekey presharedkey token tokens
    apitoken accesstoken authtoken secret secrets appsecret clientsecret credential credentials creds password passwd
    passphrase pwd bearer authorization authenticate pat cookie cookies 密钥 秘钥 私钥 令牌 凭证 凭据 密码 口令 授权码 密鑰 金鑰`,
  /** These mean a secret only right beside the value. */
  terse: "auth sk psk pepper hmac pass",
  /** And these only as the name of a cookie or a parameter. */
  parameter: "session sessionid phpsessid jsessionid sid sig",
  harmless: `
    id ids uuid guid ulid identifier arn commit commits sha md hash hashed hashes checksum digest fingerprint thumbprint
    etag integrity revision rev nonce salt address contract mint tx txn transaction serial cursor trace slug gist pubkey
    cert certificate rsa nistp signature ciphertext folder doc sheet video playlist request order invoice build
    公钥 哈希 指纹 提交 校验 编号 地址 订单 摘要`,
} as const;
type Role = keyof typeof NOUNS;

const roles = lazy(() => {
  const byNoun = new Map<string, Role>();
  for (const role of Object.keys(NOUNS) as Role[]) for (const noun of wordsOf(NOUNS[role])) byNoun.set(noun, role);
  return byNoun;
});

/** Looks back from a label for what makes it open nothing: "cache key", "the fingerprint of the key". */
const harmlessQualifier = pattern("iy", () => {
  const qualifiers = wordsOf(`
    public pub publishable anon site host gpg pgp recv cache idempotency primary foreign partition sort row object dedupe
    dedup deduplication lookup unique issue project routing page next continuation pagination sync cursor csrf xsrf
    verification verify search-only recipient kms translation flag lock shard message correlation hashed 缓存 幂等`);
  const qualified = raw`(?<![a-z])(?:${qualifiers.join("|")})[ _-]?(?:(?:api|ssh|signing|deploy)[ _-])?`;
  const derived = raw`\b(?:hash|sha-?\d+|md5|fingerprint|digest|checksum|id|half|part|commit|tenant|page|version) (?:of|for|that|which|with) (?:[\w'-]{1,20} ){0,4}`;
  return `(?<=${qualified}|${derived})`;
});

const SIMPLE_LINK = /^[ *`"']*[:=：]?[ *`"']*$/;

/** The whole of the text between a label and the value that it names. */
const link = pattern("", () => {
  const aside = `${STAYS_ON_SUBJECT}[^;；=\n]{0,60}`;
  const restOfName = raw`(?:[_-]?[a-z\d]{1,12}){0,2}`;
  const toValue = raw`${DECORATION}*(?:(?:basic|bot|ssws|base64:|[>,，])${DECORATION}*)?`;
  return raw`^(?:(?:${aside}|${restOfName}${DECORATION}*)(?:${ASSIGNS}|,))?${toValue}(?:${NEXT_LINE})?$`;
});

const labelAfter = pattern("iy", () => {
  const english = raw`(?:is|as|was|[(（—–←#-]|<-|//) ?(?:(?!in |for |of |that |where )[\w'-]{1,20} ){0,5}?(?=(?:key|token|secret|password)\b(?! (?:id|hash|fix|rotation|refresh)))`;
  const chinese = "[这就]?(?:是|作为)[^，。\n]{0,16}?(?=key|token|[密秘私]钥|令牌|密码)";
  return raw`[ \x60"'*，]{0,4}(?:${english}|${chinese}|to (?=authenticate))`;
});

/** Matches backwards: the word before an offset, with `camelCase` split and Chinese taken a character at a time. */
const WORD_BEFORE = /(?<=([A-Z]?[a-z]{1,16}|[A-Z]{1,16}|[\u4e00-\u9fff])([^A-Za-z\u4e00-\u9fff]{0,24}))/y;
const MOST_WORDS = 16;
const SENTENCE_BREAK = /[.!?]\s|。/;
const AFTER_BASE64 = /(?<=[A-Za-z\d+/]{28})/y;
const OPENS_LINE = /\n[\s>*`"'-]*(?:value"?: ?"?)?$/;

/** A value that opens its line belongs to the line above, unless that is base64, where words form by chance. */
function continuesLine(text: string, wordEnd: number, valueStart: number): boolean {
  const opensLine = OPENS_LINE.test(text.slice(wordEnd, valueStart).replace(/```\w+/, ""));
  return opensLine && !testAt(AFTER_BASE64, text, wordEnd);
}

function roleOf(word: string, text: string, end: number): Role | undefined {
  if (word.length > 1) return roles().get(word.toLowerCase());
  return word < "\u4e00" ? undefined : (roles().get(text.slice(end - 2, end)) ?? roles().get(text.slice(end - 3, end)));
}

function labelBefore(text: string, valueStart: number): Label {
  let fallback: Label = "none";
  let at = valueStart;
  for (let count = 0; count < MOST_WORDS; count++) {
    const [, word, separator = ""] = matchAt(WORD_BEFORE, text, at) ?? [];
    if (!word) break;
    const end = at - separator.length;
    at = end - word.length;
    if (separator.includes("\n") && !continuesLine(text, end, valueStart)) break;
    const role = roleOf(word, text, end);
    if (!role) continue;

    const gap = text.slice(end, valueStart);
    const isBeside = count === 0;
    if (SENTENCE_BREAK.test(gap)) return role === "secret" && !gap.includes("\n") ? "mentioned" : fallback;
    if (role === "harmless") {
      // In "the key for the order service is …", the label is further back.
      if (isBeside || !/\b(?:for|of|on) [\w -]*$/.test(text.slice(Math.max(0, at - 20), at))) return "harmless";
      fallback = "harmless";
    } else if (role === "parameter") {
      if (gap === "=") return "named";
      if (gap === ":") return "harmless";
    } else if (role === "secret" || (isBeside && /[:=]/.test(gap))) {
      if (testAt(harmlessQualifier(), text, word.length > 1 ? at : at - 1)) return "harmless";
      if (SIMPLE_LINK.test(gap) || link().test(gap.toLowerCase())) return "named";
      if (role === "secret") return fallback === "none" ? "mentioned" : fallback;
    }
  }
  return fallback;
}

export function labelOf(text: string, start: number, end: number): Label {
  const before = labelBefore(text, start);
  if (before === "named" || before === "harmless") return before;
  const after =
    /key|token|secret|password|authenticate|[钥令密]/i.test(text.slice(end, end + 80)) &&
    matchAt(labelAfter(), text, end);
  if (!after) return before;
  return testAt(harmlessQualifier(), text, end + after[0].length) ? "harmless" : "named";
}
