/** What notes are full of that has the letters, digits and signs of a password, and is none. */
import { once } from "../util/collections.js";
import { anyOf, either, raw } from "./patterns.js";
import { isPasswordPlaceholder } from "./placeholders.js";
import { randomness } from "./randomness.js";

const TECHNICAL_TERMS = `
  sha md aes rsa ecdsa ed hs rs es argon pbkdf bcrypt scrypt scram chacha base utf oauth x wpa tls ssl fido u2f ipv http
  iso rfc nist soc pkcs ntlm python node java win windows ubuntu auth0 1password 2fa k8s s3 ec2 e2e i18n log4j bip gpt v
  office microsoft postgres mysql yubikey iphone claude keepass curve nistp chrome firefox safari ios macos android
  jan january february march april may june july august september october november december utf8mb`;
const technicalName = once(
  () =>
    new RegExp(
      raw`^${anyOf(TECHNICAL_TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,14}\d{0,4}|\d{1,3}))*$|` +
        raw`sha-?(?:256|384|512)|hmac|pbkdf|argon2|md5|base64|int\d+array`,
    ),
);

const formats = () => ({
  pathOrFlag: /^(?:~|\.{0,2})\/|^[A-Za-z]:[\\/]|:\/\/|^--?[a-z][a-z-]*(?:$|=)|^-[a-z]\d[a-z]*,\d/,
  escaped: /%[2-9A-F][\dA-F].*%[2-9A-F][\dA-F]|&#\d\d+;|&#\d{3}|&[a-z]{2,4};/,
  address: /@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:$|[:/])|@(?:tcp\(|localhost|\d+(?:\.\d+){3}|[\w-]+:?[~/])/,
  fileOrHost: /^[\w/-]+(?:\.[\w-]+){0,2}\.[a-z][a-z_]+(?::\d+)?$|^[a-z\d.-]+:\d{1,5}$/,
  fragment: /\.[a-z]{2,4}#/,
  dateOrVersion:
    /^\d{4}-\d\d(?:$|-\d\d)|^[~^<>=v]*\d+(?:[.:/,+~-]\d+)+[%+]?$|[@-][v^~]?\d+(?:\.\d+)+$|@v\d$|^Q\d-?\d*$/,
  packageVersion: /^(?:\d:)?\d+(?:\.\d+){1,3}(?:-\d+)?[+~]?(?:build|ubuntu|deb|dfsg)\d/,
  cipherList: /^!\w+(?::!?[A-Z][\w-]+){2}/,
  number: /^[~<>=$]*\d{1,4}\+?(?:[a-z%]{1,5}|-\D+)$|^0x[\dA-Fa-f]+\b|^[\dA-F]{16}$/,
  ticket:
    /^\*?(?:[A-Z]{1,8}(?:-\d{1,9}){1,2}[/,]?)+$|^(?:E|INC|CHG|REQ|RITM|AADSTS)\d{5,}$|^(?:[A-Z]{0,5}|.+\/.+)#\d+$/,
  numberedHost:
    /^(?:srv|server|host|node|batch|build|prod|staging|db|app|web|api|vm|pc|worker|\w?user)(?:-[a-z]+)*[-_]?\d\d?$/,
  className: /[a-z\d](?:Store|Manager|Service|Provider|Fragment|Activity|Controller|Handler|Encoder|Helper|Utils?)$/,
  handle: /^[@#][a-z\d_/-]+$/,
  hash: /(?:^|\w:)\$\$?(?:2[abxy]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$|^(?:sha|SHA)\d+:|^\{[A-Z\d]+\}|^\*[\dA-Z]{40}$/,
  record: /^urn:|[?&][a-z_]{3,}=|<\/\w+>|:\d+:\d+:|,\d,|[,{][A-Za-z]{3,}:/,
  regularExpression: /(?:^|\()\?<?[:=!]|\{\d+,\d*\}|\[(?:a-z|A-Z|0-9)|[)\]]\.[*+]/,
  call: /^[a-z]\w+\.[a-z]\w+\(["'\w]/,
  markup: /^\[0x[\da-f]+\]$|\]\(|\[['"^]\w*['"\]]|=\{\w|![01][,}]|^@\]|[<>]:?<|\^\d\^|%%\w+%%/,
});
const otherFormat = once(() => new RegExp(either(...Object.values(formats()))));

/** Names that are joined or opened by these are code. Only random text has them by chance. */
const JOINED =
  /[\w\])][([{</|\\]|^\w{3,}=|[?&][a-z]{3,}=|^[a-z]\w*\$\d\d?$|===|[\w)\]]\??\.[A-Za-z_]\w*(?:[^\w.]|\.\w*\d|\d?$)|->|=>|::|[a-z]_[a-z]+_?\d?$|["'],/;
const OPENED = /^[[{(<!$]+[A-Za-z_]+\b|^\W*_|^\[[^\]]*$|\{\w+[:!]/;
const STILL_A_PASSWORD = /(?:[#%^&*@+].*){2}|^(?:[a-z]{3,}\.){3,}[a-z]{3,}$|^[A-Za-z]+\.[A-Za-z]+\d\d+\W?$/;

export function isSomethingElse(value: string): boolean {
  const isCode = (JOINED.test(value) || OPENED.test(value)) && !STILL_A_PASSWORD.test(value) && randomness(value) < 0.4;
  return (
    isCode || otherFormat().test(value) || technicalName().test(value.toLowerCase()) || isPasswordPlaceholder(value)
  );
}
