/** What the words around a random value call it. */
import { once } from "../util/collections.js";
import { ASSIGNS, anyOf, DECORATION, endOf, matchAt, NEXT_LINE, pattern, raw, testAt, wordsOf } from "./patterns.js";
import { classOf, hasMixedCase, LOWER, OTHER, UPPER } from "./randomness.js";
import { describesEarlierNoun, isAboutSomethingElse, staysOnSubject } from "./subject.js";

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
    cert certificate rsa nistp signature cipher ciphertext folder doc sheet video playlist request order invoice build
    公钥 哈希 指纹 提交 校验 编号 单号 务号 版本 地址 订单 摘要`,
} as const;
type Role = keyof typeof NOUNS;

const roles = once(() => {
  const byNoun = new Map<string, Role>();
  for (const role of Object.keys(NOUNS) as Role[]) for (const noun of wordsOf(NOUNS[role])) byNoun.set(noun, role);
  return byNoun;
});

/** The words before a label that make it open nothing. "A project key" is an id, but "a project token" is not. */
const HARMLESS_KINDS = {
  // The lone digit is that of 1Password.
  any: "public (?<![a-z])pub publishable \\banon _anon hashed csrf xsrf captcha search-only \\b1 公开",
  key: `
    site host gpg pgp recv repo peer recipient kms managed cache restore idempotency primary foreign partition sort
    surrogate join composite row record object item dedupe dedup deduplication lookup unique issue project routing
    verification verify translation flag lock shard message correlation file image asset document doc sheet spreadsheet
    board page state task job experiment tenant client 缓存 幂等 去重 分区 存储的 文件`,
  token: `
    page next continuation pagination sync cursor resume change delta fencing lock lease request idempotency challenge
    verification file folder doc document sheet node 分页 文档 文件`,
};

function qualifier(kinds: string): () => RegExp {
  return pattern("iy", () => `(?<=(?<![a-z])${anyOf(kinds)}[ _-]?(?:(?:ssh|signing)[ _-]?)?的?)`);
}

const qualifiers = new Map([
  ["key", qualifier(HARMLESS_KINDS.key)],
  ["token", qualifier(HARMLESS_KINDS.token)],
]);
/** These reach over the rest of a name: `NEXT_PUBLIC_MAPS_KEY`, "the public signing key". */
const publicQualifier = pattern(
  "iy",
  () =>
    `(?<=${anyOf(HARMLESS_KINDS.any)}(?:[ _-]?(?:api|ssh|signing|deploy|application|ed)|(?:_[a-z]{2,12}){1,3})?[ _-]?)`,
);

function isHarmlessKind(noun: string, text: string, start: number): boolean {
  const ofNoun = qualifiers.get(noun.replace(/s$/, ""));
  if (ofNoun && testAt(ofNoun(), text, start)) return true;
  return testAt(publicQualifier(), text, start) || describesEarlierNoun(text, start);
}

const SIMPLE_LINK = /^[ *`"']*[:=：]?[ *`"']*$/;

/** The whole of the text between a label and the value that it names. */
const link = pattern("", () => {
  const aside = `${staysOnSubject()}[^;；=\n]{0,60}`;
  const restOfName = raw`(?:[_-]?[a-z\d]{1,12}){0,2}`;
  const toValue = raw`${DECORATION}*(?:(?:basic|bot|ssws|base64:|[>,，])${DECORATION}*)?`;
  return raw`^(?:(?:${aside}|${restOfName}${DECORATION}*)(?:${ASSIGNS}|,))?${toValue}(?:${NEXT_LINE})?$`;
});

/**
 * An aside that says the key is public or indexes data; a value that is one part of a name, as in `agent:main:…`; or
 * the value of a later field.
 */
const HARMLESS_GAP =
  /\((?:public|kid)|\b(?:idempotency|cache(?= is|:)|kms|each \w+|in redis)\b|(?:[:=].*[a-z]|\d)(?<!base64):$|[:=].*,["']?(?!value)\w+["']?:/;
const SAID_TO_BE_PUBLIC = /[`"']?[ ,]{0,2}\(?(?:(?:which|it) is )?(?:public|not (?:a )?secret)\b/y;

/** A field called just `key` indexes data, unless the record around it is about credentials. */
const BARE_KEY_FIELD = /(?<=(?:^|["'{]|\n) {0,20}_?|<\w{1,20} )key["']?[:=]/y;
const ABOUT_CREDENTIALS = /api|auth|secret|cred|provider|token|licen[cs]e|crypt/i;

function indexesData(text: string, start: number): boolean {
  return testAt(BARE_KEY_FIELD, text, start) && !ABOUT_CREDENTIALS.test(text.slice(Math.max(0, start - 160), start));
}

function labelAt(noun: string, text: string, start: number, end: number, valueStart: number): Label {
  if (isHarmlessKind(noun, text, start)) return "harmless";
  const gap = text.slice(end, valueStart).toLowerCase();
  if (SIMPLE_LINK.test(gap)) return "named";
  if (HARMLESS_GAP.test(gap) || isAboutSomethingElse(gap)) return "none";
  if (link().test(gap)) return "named";
  // The argument of a method of `credentials` is an id.
  return /^\.[a-z]/.test(gap) ? "none" : "mentioned";
}

/** A quick test that spares most values the full pattern. */
const MAY_PRECEDE_LABEL =
  /[ `"'*，]{0,4}(?:(?:is|as|was|to) |[^\w\s.,"'`*])[^\n]{0,70}?(?:key|token|secret|password|authenticate|[钥令密])/iy;
const labelAfter = pattern("iy", () => {
  const lead = raw`(?:(?:is|as|was) |[(（—–←#-] ?|<- |// )(?:(?!in |for |of |that |where )[\w'-]{1,20} ){0,5}?`;
  const english = raw`${lead}(?=(key|token|secret|password)\b${staysOnSubject()})`;
  const chinese = "[这就]?(?:是|作为)[^，。\n]{0,16}?(?=(key|token|[密秘私]钥|令牌|密码))";
  return raw`[ \x60"'*，]{0,4}(?:${english}|${chinese}|to (?=authenticate))`;
});

const isHan = (code: number): boolean => code >= 0x4e00 && code <= 0x9fff;

/** Where the last word before an offset ends, or 0 if there is none close by. */
function endOfWordBefore(text: string, at: number): number {
  for (let end = at; end > 0 && end > at - 25; end--) {
    const code = text.charCodeAt(end - 1);
    if (classOf(code) >= UPPER || isHan(code)) return end;
  }
  return 0;
}

/** Splits `camelCase`, and takes Chinese a character at a time. */
function startOfWord(text: string, end: number): number {
  const classBefore = (at: number): number => (at > 0 && at > end - 17 ? classOf(text.charCodeAt(at - 1)) : OTHER);
  const last = classBefore(end);
  if (last === OTHER) return end - 1;
  let start = end;
  while (classBefore(start) === last) start--;
  return last === LOWER && classBefore(start) === UPPER ? start - 1 : start;
}

const MOST_WORDS = 16;
const MOST_FRAGMENTS = 6;
/** A longer value in a field such as `auth` is a signed or encrypted record. */
const LONGEST_TERSE = 256;
const SENTENCE_BREAK = /[.!?]\s|。/;
const AFTER_BASE64 = /(?<=[A-Za-z\d+/]{28})/y;
const OPENS_LINE = /\n[\s>*`"'-]*(?:value"?: ?"?)?$/;

/** A value that opens its line belongs to the line above, unless that is base64, where words form by chance. */
function continuesLine(text: string, wordEnd: number, valueStart: number): boolean {
  const opensLine = OPENS_LINE.test(text.slice(wordEnd, valueStart).replace(/```\w+/, ""));
  return opensLine && !testAt(AFTER_BASE64, text, wordEnd);
}

/** The noun that ends at `end`. A Chinese one has two or three characters, and no space to mark its start. */
function nounOf(text: string, start: number, end: number): string {
  if (!isHan(text.charCodeAt(start))) return end - start > 1 ? text.slice(start, end).toLowerCase() : "";
  const short = text.slice(end - 2, end);
  return roles().has(short) ? short : text.slice(end - 3, end);
}

function labelBefore(text: string, valueStart: number, value: string): Label {
  let fallback: Label = "none";
  let at = valueStart;
  let fragments = 0;
  for (let count = 0; count < MOST_WORDS; count++) {
    const end = endOfWordBefore(text, at);
    if (end === 0) break;
    const separator = text.slice(end, at);
    if (separator.includes("\n") && !continuesLine(text, end, valueStart)) break;
    at = startOfWord(text, end);
    // Random text falls into many short words, and a label before it would be its own.
    const isFragment = end - at < 4 && separator !== " " && !isHan(text.charCodeAt(at));
    if (isFragment && ++fragments > MOST_FRAGMENTS) break;
    const noun = nounOf(text, at, end);
    const role = roles().get(noun);
    if (!role) continue;

    const gap = text.slice(end, valueStart);
    const isBeside = count === 0;
    if (SENTENCE_BREAK.test(gap)) {
      const isMention = role === "secret" && !gap.includes("\n");
      return isMention && !isAboutSomethingElse(gap.toLowerCase()) ? "mentioned" : fallback;
    }
    if (role === "harmless") {
      // In "the key for the order service is …", the label is further back.
      if (isBeside || !/\b(?:for|of|on) [\w -]*$/.test(text.slice(Math.max(0, at - 20), at))) return "harmless";
      fallback = "harmless";
    } else if (role === "parameter") {
      if (gap === "=") return "named";
      if (gap === ":") return "harmless";
    } else if (role === "secret" || (isBeside && value.length <= LONGEST_TERSE && /[:=]/.test(gap))) {
      if (!hasMixedCase(value) && indexesData(text, at)) return "harmless";
      const label = labelAt(noun, text, end - noun.length, end, valueStart);
      return label === "mentioned" && fallback !== "none" ? fallback : label;
    }
  }
  return fallback;
}

/** OpenPGP shows a key's id or fingerprint as 16 or 40 capital hexadecimal digits, and people call that "the key". */
function isSigningKeyId(value: string, text: string, start: number): boolean {
  return (
    /^(?:0x)?[\dA-F]{16}(?:[\dA-F]{24})?$/.test(value) &&
    /sign|gpg|pgp|\b(?:apt|rpm|pacman)\b|keyserver|fingerprint/i.test(text.slice(Math.max(0, start - 60), start + 80))
  );
}

export function labelOf(text: string, start: number, value: string): Label {
  const end = start + value.length;
  const before = labelBefore(text, start, value);
  if (before === "harmless") return before;
  if (before !== "none" && (testAt(SAID_TO_BE_PUBLIC, text, end) || isSigningKeyId(value, text, start)))
    return "harmless";
  if (before === "named") return before;
  const after = testAt(MAY_PRECEDE_LABEL, text, end) && matchAt(labelAfter(), text, end);
  if (!after) return before;
  // In a log of commits, a subject follows each id.
  if (/^[\da-f]{40}$/.test(value) && !/^\W*(?:is|as|was) |是/.test(after[0])) return before;
  return isHarmlessKind((after[1] ?? after[2] ?? "").toLowerCase(), text, endOf(after)) ? "harmless" : "named";
}
