/** Values that stand in for a secret. Only the value decides: "example" in the prose around it proves nothing. */
import { once } from "../util/collections.js";
import { anyOf, raw } from "./patterns.js";
import { looksRandom } from "./randomness.js";

/** Telling fragments of the examples in vendors' manuals, in standards, in local emulators and in libraries. */
const DOCUMENTED_EXAMPLES = raw`
  4eC39HqLyj BQokikJOvB 26PHem9AhJ 16C7e42F29 e72e16c7e4 AAHdqTcvCH ABC-DEF123 Eby8vdM02x C2y6yDjf5/ QWxhZGRpbj
  YWxhZGRpbj 2YotnFZFEj tGzv3JOkF0 czZCaGRSa3 SplxlOBeZQ 7Fjfp0ZBr1 gX1fBat3bV SlAV32hkKG 8xLOxBtZp8 JBSWY3DPEH jbswy3dpeh
  HXDMVJECJJ GEZDGNBVGY ac0974bec3 6LeIxAcTAA SflKxwRJSM TJVA95OrM7 dBjftJeZ4C dGhlIHNhbX 9944b09199 kAcSOqF21F
  useandom-2 258EAFA5-E`;

const REPETITION = /^(.{1,8})\1\1\1|^(?:(\w)\2\2[/_-]?){2,}$/;
const SEQUENCES = "1234567 abcdefg abcd1234 abc123 123abc a1b2c3 1a2b3c deadbeef";
const STAND_IN_WORDS = "example sample placeholder redacted changeme replace dummy insert masked removed notareal";

const documented = once(() => new RegExp(anyOf(DOCUMENTED_EXAMPLES)));
const tokenPlaceholder = once(
  () =>
    new RegExp(
      anyOf(raw`${SEQUENCES} ${STAND_IN_WORDS} (?:^|[_-])(?:your|fake|xxxx) [_-]here$ x{6} y{6} 0{12} \.\.\.`),
    ),
);

export function isTokenPlaceholder(value: string): boolean {
  if (REPETITION.test(value.slice(-32))) return true;
  return tokenPlaceholder().test(value.toLowerCase()) || documented().test(value) || isEncodedPlaceholder(value);
}

/** Variables, templates, command substitutions and masks. */
const reference = once(
  () =>
    new RegExp(
      [
        raw`^<[\w -]*>$|^<[a-z_ -]*$|^[{[(][a-z_ \\-]*[}\])]?$|^\$[{(]|^!(?:secret|vault|ref|env)|^%(?:env)?[({]|^%\w+%$|^%[sd]$|[$#]\{[\w.]{2}|\{\{|<[a-z_ -]{3,}>`,
        raw`^\{cipher\}|^(?:env|op|vault|ssm|arn|ref|file|keychain|secrets?|sops|enc)[:[(]`,
        raw`\*\*\*|\.\.\.|[…•●]|xxxxx|###`,
        anyOf(STAND_IN_WORDS),
        raw`(?:^|[_-])your|[_-]here$`,
      ].join("|"),
    ),
);

const VARIABLE =
  /^[\\=]?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)$|^[A-Z][A-Z\d]*(?:_\*?[A-Z\d]+|_\*)+$/;

/** What tutorials and default logins are made of. */
const STOCK_WORDS = `
  password passwd passphrase pass pwd pw secret token key api auth admin root user username guest test testing demo
  default postgres mysql redis mongo minio rabbit elastic neoaj db database dev local app client server proxy access
  my the some a new old super top very strong secure random long change me this it in is not real fake foo bar baz
  abc xyz qwerty letmein hello world value string here wrong correct invalid bad plain text please production
  none null nil true false undefined empty keyboard cat open sesame shh+`;

const stock = once(() => new RegExp(raw`^(?:${anyOf(STOCK_WORDS)}[ _.-]?){1,6}$`));
const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", "@": "a", $: "s" };

function isStock(value: string): boolean {
  const word = value.toLowerCase().replace(/^\W|(?:[12]|123\d{0,6}|456|789)?[!.]?$/g, "");
  // These digits stand for no letter.
  if (/[26-9]/.test(word)) return false;
  return word === "" || stock().test(word.replace(/[01345@$]/g, (character) => LEET[character] ?? character));
}

/** Words alone that say what they stand for: "shopDbPassword", "deinPasswort". */
const NAMES_ITSELF = /^[A-Za-z_-]*(?:[Pp]assw(?:or[dt]|d)|[Kk]ennwort|de[_-]passe|[_-]pass$)[A-Za-z_-]*$/;

export function isPasswordPlaceholder(value: string): boolean {
  if ((value.length >= 20 || value.endsWith("=")) && isTokenPlaceholder(value)) return true;
  // A few x are a mask, unless the rest is random.
  if (/xxx/i.test(value) && (value.length < 10 || !looksRandom(value.replace(/x{3,}/gi, "")))) return true;
  if (NAMES_ITSELF.test(value)) return true;
  return VARIABLE.test(value) || reference().test(value.toLowerCase()) || /^(.)\1*$/.test(value) || isStock(value);
}

/** Base64 of a stock login or of a sentence, as manuals show in an `Authorization` header or a Kubernetes secret. */
function isEncodedPlaceholder(value: string): boolean {
  // Encoded ASCII always starts like this, which spares most values the decoding.
  if (value.length > 80 || !/^[I-Za-f][C-HS-Xi-ny-z0-3]/.test(value)) return false;
  const decoded = Buffer.from(value, "base64").toString("latin1").trimEnd();
  return /^[ -~]+$/.test(decoded) && isPasswordPlaceholder(decoded.slice(decoded.indexOf(":") + 1));
}
