/** Whether a sentence gives a secret its value, or is about something near it: its policy, its owner, its ticket. */
import { once } from "../util/collections.js";
import { anyOf, DECORATION, matchAt, pattern, raw, testAt, wordsOf } from "./patterns.js";

const ASIDE_OPENERS = `
  for of on to from in at that which we i you he she they is are was has have got should will must now still again
  currently just changed rotated updated left unused saved used set value t?here remains became becomes reads
  after works turned`;
const SOMEONE_DID = "reset to|\\w{1,20} (?:gave|sent|set|shared|showed|issued|generated|created|chose|made|uses)";

/**
 * Looks ahead from a label, in lower case, for words that stay on its subject: "the key for the shop", "the key Ana
 * sent". A noun changes the subject: "the key rotation".
 */
export function staysOnSubject(): string {
  const opener = raw`(?:${anyOf(ASIDE_OPENERS)}|${SOMEONE_DID})\b`;
  return `(?![.-][a-z]|["'],|'s (?!value))(?=[ *_\`"']{0,4}(?:[^a-z *_\`"']|$|s value|${opener}))`;
}

/** A set, since a pattern of this many words is slow to compile. */
function wordSet(list: string): () => Set<string> {
  return once(() => new Set(wordsOf(list)));
}

/** After a label these start another subject: "the password policy". */
const topics = wordSet(`
  manager policy policies hash hashes hashing hasher reset rule length field file prompt flow page form strength expiry
  expiration auth authentication vault store storage input name path id hint requirement history complexity validation
  validator entry item scanner scanning generator rotation login location owner usage regex pattern format error bug
  ticket version prefix type cipher algorithm decision result limit count budget
  管理 策略 规则 长度 哈希 学 提示 文件 字段 强度 复杂 错误 加密 算法 存放 版本 名称 模块 页面 相关`);

/** Before a value these make it a place, a user or an id: "in Infra-2024", "the user is ana42". */
const prepositions = wordSet("in at on for from under by via of see per into inside like since until after before");
const owners = wordSet(`
  user username account ssid network host server commit ticket id name named called entry item vault version branch tag
  model hash client workspace org tenant project run job deployment channel owner kid conversation`);

const FIRST_WORD = /^ ?(?:([a-z]+)\b(?! to\b)|学|[\u4e00-\u9fff]{2})/;
const lastWord = pattern("iy", () => `(?<=\\b([a-z]{2,12})(?: the)?( is|:|=)?${DECORATION}{0,6})`);
/** Chinese puts the noun that a value belongs to last, so the end of a noun tells: 单号, 有效期, 次数, 算法. */
const chineseRole = pattern("", () => {
  const noun = "[户名称号法期间数口支本址径交度略则式件表]|位置|错误码|要求|^的[^值话 ]{2,4}";
  return `(?:(?:${noun})[是为:：]|[户名号]|[在见到给问])${DECORATION}*$`;
});

/** Reads the start of the text after a label, in lower case. */
export function changesSubject(gap: string): boolean {
  const match = FIRST_WORD.exec(gap);
  const word = match?.[1] ?? match?.[0].trim();
  return word !== undefined && (topics().has(word) || topics().has(word.replace(/s$/, "")));
}

/** Reads the end of the text between a label and a value, in lower case. */
function givesOtherRole(gap: string): boolean {
  if (/[\u4e00-\u9fff]/.test(gap) && chineseRole().test(gap)) return true;
  const [, word = "", link] = matchAt(lastWord(), gap, gap.length) ?? [];
  // In "the password for the server is", the link belongs to the label.
  if (link) return /^(?:user|username|ssid|id|name)$/.test(word) && !/ (?:for|of) /.test(gap);
  return prepositions().has(word) || owners().has(word);
}

/** "The run wf_…" is an id, whatever it looks like. */
export function followsOwner(text: string, valueStart: number): boolean {
  const [, word = "", link] = matchAt(lastWord(), text, valueStart) ?? [];
  return !link && owners().has(word.toLowerCase());
}

export function isAboutSomethingElse(gap: string): boolean {
  if (gap === " is " || !/[a-z]{2}|[\u4e00-\u9fff]/.test(gap)) return false;
  return changesSubject(gap) || givesOtherRole(gap);
}

/** "To" gives a value only after a verb of change. In "the password to the NAS" it names what is opened. */
const STRAY_TO =
  /(?<=\bto[ *`"']{1,4})(?<!(?:set|chang|correct|updat|rotat|switch|revert|default|roll|generat|mov|went|back)[^\n]{0,90})/iy;

export function followsStrayTo(text: string, valueStart: number): boolean {
  return testAt(STRAY_TO, text, valueStart);
}

const OWNING_NOUN =
  /(?<=\b(?:hash|sha-?\d+|md5|fingerprint|digest|checksum|id|half|part|commit|PR|image|ticket|tenant|page|version) (?:of|for|that|which|with|\w{3,9}ing) (?:\b[\w'-]{1,20} ){0,4})/iy;

/** Whether a label only describes an earlier noun, which the value belongs to: "the fingerprint of the key is". */
export function describesEarlierNoun(text: string, labelStart: number): boolean {
  return text[labelStart - 1] === " " && testAt(OWNING_NOUN, text, labelStart);
}
