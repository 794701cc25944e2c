/**
 * What has the look and the place of a secret, and is none. `MEMFS_DOCTOR_DEBUG=1` names the entry that let a value
 * off, and `npm run bench:secrets` shows what a change to this table costs.
 */
import { once } from "../util/collections.js";
import { Tie } from "./evidence.js";
import { has, type Note, noWordAt, type Word } from "./note.js";
import { isPassword, JOINED_WORDS } from "./password-shape.js";
import { anyOf, lineAfter, lineBefore, raw } from "./patterns.js";
import { hasMixedCase, looksRandom, randomness } from "./randomness.js";
import { termAfter } from "./terms.js";
import type { Value } from "./values.js";
import * as lists from "./word-lists.js";

/** What made a value a candidate: a vendor's format, being random, its place in a URL or a command, or its look. */
export type ValueShape = "private key" | "format" | "token" | "place" | "password" | "number" | "phrase";
export type Candidate = Value & { kind: string; shape: ValueShape; label?: Word; tie?: number };
export type Labelled = Candidate & { label: Word; tie: number };
/** Says whether a candidate is a secret, and if so keeps it. `start` takes in the signs before it. */
export type ExceptionReport = (candidate: Candidate, start?: number) => boolean;

/** An exception holds where each of its tests does. Of a test's patterns, one must match. */
interface Exception {
  value?: RegExp[];
  /** The value's line, with the value in `⟦⟧` and a label before it in `⟪⟫`. No other line can excuse it. */
  line?: RegExp[];
  when?(value: Labelled, note: Note): boolean;
  /** A test sees that this entry lets off each. `‹name›` is a random value: see test/secrets/fakes.js. */
  examples: string[];
}

const except = (name: string, reason: string, tests: Exception) => ({ name, reason, ...tests });
const pattern = (source: string, flags = "i"): RegExp => new RegExp(source, flags);
const decoded = (base64: string): string => Buffer.from(base64.slice(0, 2000), "base64").toString("latin1");
const hasWords = (text: string): boolean => /[a-z]{4}/.test(text) && randomness(text) < 0.4;
/** A bare "key" or "token", as against an "API key" or a "private key". */
const isVague = ({ label }: Labelled, { text }: Note): boolean =>
  !has(label, "password", "secret") && !/priv|auth|bearer|secret/i.test(lineBefore(text, label.end, 20));

const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", "@": "a", $: "s" };
const stock = once(() => pattern(raw`^(?:${anyOf(lists.STOCK_WORDS)}[ _.-]?){0,6}$`));

function isStock(value: string): boolean {
  const word = value.replace(/^\W|(?:[12]|123\d{0,6}|456|789)?[!.]?$/g, "");
  return stock().test(word.replace(/[01345@$]/g, (character) => LEET[character] ?? character));
}

/** Whether a word with the role belongs to this label or value. In a variable's name, it must be next to the label. */
function isQualified(role: "public" | "index", { label, start }: Labelled, note: Note): boolean {
  const reach = /[A-Z]_[A-Z_]+$/.test(lineBefore(note.text, label.end, label.end - label.start + 2)) ? 4 : 12;
  const before = note.clauseBefore(label.start).filter(({ end }) => end >= label.start - reach);
  const after = note.wordsIn(label.end, Math.min(start, label.end + (role === "public" ? 3 : 32)));
  return [...before, ...after, ...note.wordsIn(Math.max(label.end, start - 12), start)].some((word) => has(word, role));
}

const standIns = () => [
  except("a manual's example", "Everyone who reads the manual has it.", {
    value: [pattern(anyOf(lists.DOCUMENTED_EXAMPLES), "")],
    examples: ["TOTP secret: JBSWY3DPEHPK3PXP"],
  }),
  except("a placeholder", 'The value says so itself. "Example" in the prose around it proves nothing.', {
    value: [
      pattern(raw`${anyOf(lists.STAND_INS)}|^(?=.{16}).*${anyOf(lists.SEQUENCES)}`),
      /(?:^|[_-])(?:your|fake|xxxx)|[_-]here$|x{5}|y{6}|0{12}|^(?=.{0,9}$).*xxx|^sk-.{0,17}$/i,
      /\*\*\*|[…•●]|###|(.{2,8})\1\1\1$/,
    ],
    examples: ["Token: ‹shortId›_example", "ghp_‹shortId›xxxxxxxxxxxxxxxxxxxx", "password: Abxxx12"],
  }),
  except("a stock password", "Tutorials and default logins use it, also in base64 in a header.", {
    when: ({ text }) => isStock(text) || (text.length > 11 && isStock(decoded(text).trim().replace(/^\w+:/, ""))),
    examples: ["password: P@ssw0rd123", "Authorization: Basic dXNlcm5hbWU6cGFzc3dvcmQ="],
  }),
  except("a shortened value", "Only a part is shown. After a long value, dots may just end the sentence.", {
    line: [/⟦(?:.{0,31}|eyJ[^.]*\.?[^.]*)⟧(?:\.\.\.|…|\*\*\*)|\.\..{0,8}⟧|⟧(?:\.\.\.|…)[\w`"]|starting with \W?⟦/],
    examples: ["Token: ‹shortId›...", "The key starting with `‹alnum›`"],
  }),
  except("a published address", "It opens only an image, a report or a document that a page shows to all.", {
    line: [
      /(?:docs\.google\.com|powerbi\.com|!\[[^\]]*\]\(|<img [^>]*src=)[^\s)]*[?&;][\w⟪⟫-]+=⟦/,
      /(?:Amz-Credential|AccessKeyId)=⟦|cf-beacon=[^>]*⟦/,
    ],
    when: ({ kind, label }) => label.roles.length > 0 || /^(?:AWS|Alibaba|Grafana|JSON|key)/.test(kind),
    examples: ["![chart](https://img.acme.io/a.png?key=‹hex›)"],
  }),
  except("no private web token", "It names no algorithm, is made to be published, or signs a link in data.", {
    value: [/^eyJ.*\./],
    when({ text, start }, { medium, text: all }) {
      if (medium === "borrowed" || (medium === "code" && /[?&]\w+=$/.test(lineBefore(all, start, 24)))) return true;
      const [header = "", claims = ""] = text.split(".").map(decoded);
      const isPublic = /"role": ?"anon"|"iss": ?"supabase-demo"|"sub": ?"1234567890"|John Doe/.test(claims);
      return isPublic || (/^[ -~]+\}$/.test(header) && !header.includes('"alg"'));
    },
    examples: ["https://shop.example/s?state=‹searchState›", "SUPABASE_KEY=‹anonJwt›"],
  }),
];

const misreadLabels = () => [
  except("a longer term", "It holds a label, and is unrelated. A variable's prefix does not excuse its password.", {
    when: ({ label }, note) =>
      note.wordsIn(label.start - 16, label.end).some((word) => word.end > label.start && has(word, "unrelated")) &&
      !/^PASS\w*=/.test(lineAfter(note.text, label.start, 12)),
    examples: ["Boarding pass: ‹weak›", "The resume token is ‹alnum›."],
  }),
  except("a label in code", "It names a file, a field, a call or a command, and what follows is no value of it.", {
    line: [
      /\w⟫(?:[\w-]*\.[a-z]|[@/(][\w⟦]|[}%&]|:[:?+]|->\w|\[[^"']|["'],(?! ?["']⟦)|["']\) = | \([\w, ]+\)=\()/,
      /\w⟫-?[A-Za-z\d⟦](?![\w-]*["'*]{0,2} ?[:=])|(?:\w\.|=)\w*⟪\w+⟫ (?:\| )?⟦?[a-z]|[($]\{?⟪(?:pwd|PWD)|:⟪secret⟫:/,
      /(?:etc\/|[Rr]un |sudo |^\W*)⟪passwd⟫ [^=:]|\b⟪?(?:ssh|passwd)⟫?(?: -\w+)* ⟦[a-z_.@-]+\d{0,2}⟧/,
      /^[^|]*\(\w*\|?⟪\w+⟫\|/,
    ],
    when: (_, { medium }) => medium === "prose",
    examples: ["See password_reset.sql: ‹weak›", "Run `passwd backup02` to change it."],
  }),
  except("a quantity or a name", "The word after it makes it one, or it says whose key is meant.", {
    when({ end, shape }, note) {
      const next = termAfter(note, { end, roles: [] }, end + 3);
      return (
        has(next, "unit") || (shape === "password" && next?.start === end + 1 && /^API|^key|^password$/.test(next.text))
      );
    },
    examples: ["The door code is 3600 seconds old.", "密码是 ‹weak› 上的那个"],
  }),
  except("another noun's value", "The label only qualifies that noun. An unmistakable password counts all the same.", {
    when({ label, tie, text }, note) {
      const before = note.clauseBefore(label.start);
      const isJoint = (word?: Word): boolean =>
        has(word, "aside") || (has(word, "use", "to") && tie !== Tie.Beside && note.text[word?.end ?? 0] === " ");
      const isComplement = before.some((word) => has(word, "aside") && word.end === label.start - 1);
      const isOwned = before.some((word, at) => has(word, "topic") && isJoint(before[at + 1]));
      const isSubject = has(label, "password") && has(termAfter(note, label, label.end + 2)?.word, "link");
      return (isOwned || (isComplement && isSubject)) && !isPassword(text, Tie.Far);
    },
    examples: ["The SHA-256 of the API key is ‹hex›.", "The sync of passwords is ‹weak›."],
  }),
  except("another answer", "The question asks who, where or when, or the colon names who did something.", {
    line: [/⟫[^⟦]*(?:[?？][^⟦]*|\bby: )⟦/],
    when: ({ label, text, start }, note) =>
      !isPassword(text, Tie.Far) && (note.mentions("asks", label, 40, 16) || note.text.endsWith("by: ", start)),
    examples: ["Q: Who reset the password?\nA: ‹weak›", "Password chosen by: ‹weak›"],
  }),
  except("packed text", "In minified code and a saved page, every label is followed by something scrambled.", {
    when({ start }, note) {
      const [line, around] = [note.lineAt(start), lineBefore(note.text, start, 80) + lineAfter(note.text, start, 80)];
      const isPacked = /^[ -~]{160}$/.test(around) && around.split(" ").length < 10;
      const isSetting = note.text[start - 1] === '"' && line.end - line.start < 2000;
      return isPacked && around.split(/[(){}[\]"]/).length > 5 && !isSetting;
    },
    examples: [`${"if(a(b)){c[d]()}".repeat(6)}r.apiKey=‹alnum›;${"e(f);".repeat(20)}`],
  }),
];

const identifiers = () => [
  except("an id", "The word before it says so, it follows a commit's title, or it names a stored credential.", {
    line: [
      /(?:⟫.*[\n(,;|"{]|^(?!.*⟪)).*(?<![a-z])(?:id|org|tenant|project)[\s"'`*:=]{1,6}⟦/is,
      /⟪[Cc]reden\w+(?:[^s]⟫[^⟦]*|⟫[^⟦]*\(\W?)⟦(?:[A-Za-z\d]{16}|[\da-f-]{36})⟧|(?:_by|_id|_ID|[a-z]Id)\W+⟦/,
      /(?:UUID|MD5)[ -]⟪|⟪Key⟫ [A-Z].*\n|\n.*\w \(`?⟦|⟦[\da-f-]{32,}⟧ — (?:\S+ ){2}|⟪(?:token|key)⟫ \W?⟦[\da-f]{8}-.*⟧\W? [a-z]/,
      /⟫ (?!(?:for|of|on|in|at|to|is) )[a-z]+ [a-z]+: \W?⟦[\da-f]{40}⟧|⟫( \S+){3}.*[(→] ?⟦[\da-f]{7,12}⟧/,
    ],
    examples: ["Bad API key (request_id: ‹hex›)", "Gmail credential: ‹shortId›", "Token refresh fix: ‹sha›"],
  }),
  except("a public key", "A word that belongs to this label or value says so. A private key is never public.", {
    line: [/^(?!.*⟪[^⟫]*(?:secret|priv))/is],
    when: (value, note) =>
      !has(value.label, "password", "pass", "login") &&
      (isQualified("public", value, note) ||
        /(?:NEXT|EXPO|NUXT)_PUBLIC_\w*$/.test(lineBefore(note.text, value.label.start, 48)) ||
        (/^\W? ?(?:\(|is |— )(?![^\s,)]+ (?!key))[^:：]*$/.test(lineAfter(note.text, value.end, 16)) &&
          note.mentions("public", value, 0, 6))),
    examples: ["Public key: ‹base64›", "The key is ‹base64› (public).", "NEXT_PUBLIC_MAPS_KEY=‹alnum›"],
  }),
  except("an id's own format", "Hashes, object ids, public keys and addresses have a prefix or a length.", {
    value: [
      /(?:^|\w:)\$\$?(?:2[abxy]|argon2\w*|[156y]|apr1|scrypt)\$|^(?:sha|SHA)\d+:|^\{[A-Z\d]+\}|^\*[\dA-Z]{40}$/,
      pattern(raw`^${anyOf(lists.ID_PREFIXES)}[_.-][\w-]{16}`, ""),
      /^(?:AAAA[BCE][23]|age1|ssh-|LS0tLS1|eyJ.{0,90}$|[a-z]{2,3}cn\w{16}|GHSA-|[A-Z](?:\w{3}[a-z]\w){5}\w$)/,
      /^0x(?:[\dA-Fa-f]{40}|\w{1,16})$|^[A-Z]{2}[\da-f]{32}$|^(?:\w+\/)?[\dA-F]{16}(?:[\dA-F]{24})?$|^(?:[\da-fA-F]{4} ){4}/,
    ],
    examples: ["Token: req_‹alnum›", "password: $2b$12$‹aws›", "The signing key is ‹fingerprint›."],
  }),
  except("a path or a host", "It says where a secret is.", {
    value: [
      /^(?:~|\.{0,2})\/[\w.-]{0,16}(?:\/|$)|^[A-Za-z]:[\\/]|:\/\/|\/[a-z]{4,}\/|^[a-z-]{5,}\/[\w/-]{16,}$|%2[0F].*[a-z]{4}/,
      /\.[a-z]{2,5}(?:$|[/#])|^[\w/-]+(?:\.[\w-]+){0,2}\.[a-z][a-z_]+(?::\d+)?$|^[a-z\d.-]+:\d{1,5}$/,
    ],
    when: ({ text }) => !JOINED_WORDS.test(text) && (/^[\w./:~#%\\-]+$/.test(text) || !isPassword(text, Tie.Far)),
    examples: ["Password: ~/.keys/db2", "Password: ‹uuid›.jsonl#L12"],
  }),
  except("a list of names", "Products, protocols and skills are listed with slashes or commas, and passwords seldom.", {
    line: [
      /⟦(?=.{0,40}⟧)(?:[A-Za-z][A-Za-z\d.-]{1,13}\/){2,}[A-Za-z\d.-]{0,14}⟧/,
      /⟦[A-Za-z][\w.-]{0,15}(?:-[a-z]+)*⟧[,、] ?(?:[A-Z][A-Za-z]+|[a-z]+(?:-[a-z]+)+)(?:[,、]|\.?$)/,
      /(?:[:：,、] ?(?:[A-Z][A-Za-z-]+|[a-z]+(?:-[a-z]+)+)){2}[,、] ?(?:and )?⟦[A-Za-z][\w.-]{0,15}(?:-[a-z]+)*⟧/,
    ],
    examples: ["Passwords: Keycloak24, Okta, Duo", "Secrets: GitLab/Travis/K8s"],
  }),
];

const notTokens = () => [
  except("a key that looks up", "A cache has keys too. In data, a plain key is a credential only in a record of one.", {
    when(value, note) {
      const record = note.text.slice(Math.max(0, value.start - 160), value.start);
      const isField = /(?:^|["'{\n<(]) *_?key["']?[:=] ?["']?$|(?:[a-z]Key|_key|cookie)[\\"']+: ?[\\"']+$/.test(record);
      const isData = isField && !/api|auth|secret|cred|provider|licen|crypt/i.test(record);
      return has(value.label, "key") && isVague(value, note) && (isData || isQualified("index", value, note));
    },
    examples: ["The cache key is ‹hex›.", '{"key": "‹uuid›", "title": "Row"}'],
  }),
  except("a coin or a document", "A coin is called a token, and a document may be key. Their ids have known lengths.", {
    value: [/^(?:[1-9A-HJ-NP-Za-km-z]{43,44}|[13T][1-9A-HJ-NP-Za-km-z]{33}|bc1[a-z\d]{39,59}|1[\w-]{32}|1[\w-]{43})$/],
    when: (value, note) => value.tie < Tie.Beside || isVague(value, note),
    examples: ["Bought the BONK token ‹coin›.", "Key: ‹driveId›"],
  }),
  except("a prefixed id", "It has no label, and a word before it has ids.", {
    when: ({ label }, note) =>
      !label.roles[0] && (["owner", "topic", "public"] as const).some((role) => note.mentions(role, label, 24)),
    examples: ["The job zorp_‹alnum› failed."],
  }),
];

const notChosen = () => [
  except("a reference", "A variable, a template or a vault's address is what should stand in a secret's place.", {
    value: [
      /[/:]\$[A-Z_]{3,}\d?$|^[\\=]?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)$/,
      /^[<{[(][A-Za-z_ \\-]*\d?[>}\])]?$|^\$[{(]|^%(?:env)?[({]|^%\w+%$|[$#]\{[\w.]{2}|\{\{|<[A-Za-z_ -]{3,}>/,
      /^!(?:secret|vault|ref|env)|^\{cipher\}|^\{?(?:env|op|vault|ssm|arn|ref|file|keychain|secrets?|sops|enc)[:[(]/i,
      /^[a-z_-]*(?:passw(?:or[dt]|d)|kennwort|de[_-]passe|[_-]pass$)[a-z_-]*(?:123!?)?$/i,
      /^\W?[A-Z][A-Z\d+-]*(?:_\*?[A-Z\d]+|_\*)+$/,
    ],
    examples: ["password: $SHOP_DB_2", "postgres://app:{{db_pass}}@db.acme.io", "mysql -pshopDbPassword"],
  }),
  except("a throwaway login", "The password is the user's name, or a simple one for a developer's own machine.", {
    line: [/\/\/(\S+):⟦\1⟧|\/\/\S*:⟦.*⟧@(?:localhost|127\.0\.0\.1|host|db|(?:\w+\.)?example\.\w+)(?![\w.-])/],
    when: ({ text }) => !isPassword(text, Tie.Near),
    examples: ["postgres://app:‹weak›@localhost/dev"],
  }),
];

const notPasswords = () => [
  except("words that describe one", "They name its policy, the place where it is kept, or its entry there.", {
    value: [pattern(raw`(?:^|[-._+ ])${anyOf(lists.DESCRIBING_WORDS)}(?:$|[-._+ ])|^[a-z]*(?:warden|stdin|string)$`)],
    when: ({ text }) => JOINED_WORDS.test(text) || /^[a-z +-]+(?:123\d*)?$/i.test(text),
    examples: ["The password is one-time-only."],
  }),
  except("a key's name", 'Words after "secret" or "pass" are a name in a store, a type, or a stand-in.', {
    value: [/^[\w.-]*[a-z][-_.][a-z\d][\w.-]*$/i, /^[a-z]*[A-Z][A-Za-z]*$|^[A-Z]+20\d\d$|^[A-Z][a-z]+\d$/],
    when: ({ kind, text, label }) =>
      (kind !== "password" || (has(label, "pass") && !/[\W_]/.test(text))) && !isPassword(text, Tie.Near),
    examples: ["Secret: shop-main-reader", 'apiKey = "zap-live48213"'],
  }),
  except("a technical term", "Algorithms, products, routers and months have numbers in their names.", {
    value: [
      pattern(raw`^${anyOf(lists.TERMS)}(?:[-_.]?\d{1,5}[a-z]{0,2})?(?:[-_/.+](?:[a-z]{1,14}\d{0,4}|\d{1,3}))*$`),
      /sha-?(?:256|384|512)|hmac|pbkdf|argon2|md5|base64|int\d+array|^fritz!|^!\w+(?::!?[a-z][\w-]+){2}/i,
      /^[A-Z]{2,4}\d?-[A-Z]{2,4}\d{0,4}[A-Z]?$|[a-z\d](?:Store|Manager|Service|Provider|Credentials?|String|Api|Utils?)$/,
    ],
    examples: ["Password: Argon2id", "WLAN: FRITZ!Box7590", "secret: Base32String"],
  }),
  except("a date, version or amount", "It says when or how much.", {
    value: [
      /^\d{4}-\d\d(?:$|-\d\d)|^[~^<>=v]*\d+(?:[.:/,+~-]\d+)+[%+]?$|[@-][v^~]?\d+(?:\.\d+)+$|@v\d$/,
      /^[v\d:]+(?:\.\d+){1,3}[-+~]\d*[a-z]|^[~<>=$]*\d{1,4}\+?(?:[KMG]?[a-z%]{1,5}|-\D+)$/,
      /^Q\d-?\d*$|^\W?[$€£]\d+[kKMB]?\b|\d{3}[x×]\d{3}|^#[\dA-Fa-f]{6}$/,
    ],
    examples: ["Password: 2031-04-17", "Password: 12-character"],
  }),
  except("a ticket, host or handle", "It says whom or what the password is for.", {
    value: [
      /^\*?(?:[A-Z]{1,8}(?:-\d{1,9}){1,2}[/,]?)+$|^(?:E|INC|CHG|REQ|RITM|AADSTS)\d{5,}$|^(?:[A-Z]{0,5}|.+\/.+)#\d+$/,
      /^(?:srv|server|host|node|batch|build|prod|staging|db|app|web|api|vm|pc|worker|\w?user)(?:-[a-z]+)*[-_]?\d\d?$/,
      /^[@#][a-z\d_/-]+$|@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?:$|[:/])|@localhost|@\d+(?:\.\d+){3}/,
      /.[\da-f]{8}-[\da-f-]{10}|^\p{L}+![A-Z]\d\d?$/u,
    ],
    examples: ["Password: OPS-1432", "Password: worker-12"],
  }),
  except("code or markup", "Brackets, quotes and dots join its words. Random text has those signs, but no words.", {
    value: [
      /[()[\]{}<>|\\/;,"'`=:]|\w\??\.#?[A-Za-z_]/,
      /[a-z]_[a-z]+_?\d*$|^[a-z]+s_\d+$|^\W*_|^--?[a-z]|^[!$][A-Za-z_]+\b|\w\$\d\d?$/,
    ],
    when: ({ text }) =>
      !JOINED_WORDS.test(text) &&
      !/^[A-Za-z]{3,}[.=:/,;](?:[A-Za-z]*\d\d+\W{0,2}|\w+[!#$%]\d*)$/.test(text) &&
      (!hasMixedCase(text) || /A-Z|a-z|\(\)|[[(]["']\w+["']/.test(text) || hasWords(text)),
    examples: ["password = forms.CharField(max_length=64)", "Password: ^[A-Za-z0-9]{12,}$"],
  }),
  except("a parameter", "In a call, a declaration or before a colon, it names a variable, a type or a field.", {
    line: [
      /\w\([^()]*⟪\w+⟫\w*(?: ?= ?|\??: )⟦[A-Za-z_]\w*⟧ ?[,)}]|\b(?:const|let|var) \w*⟪\w+⟫\w* = ⟦|⟫_[a-z]+ = ⟦[a-z_]+⟧/,
      /\$\{?\w*⟪\w+⟫\w*\}? ⟦|⟪[Ss]ecret⟫\(["']⟦|\n\W*⟦.*⟧: /,
    ],
    examples: ["Call `login(user, password=hashed2b)` once."],
  }),
  except("a name beside a label", "It is one of two products, a link, a user, or the command under a comment.", {
    line: [
      /\b(?!Admin)[A-Z]\w* \/ ⟦[A-Z][a-z]+\d+⟧|[—–] ⟦@[\w-]+⟧|(?<!@[\w.-]*)\.[a-z]{2,3}\/⟦|\(as \W?⟦[a-z]+⟧/,
      /⟫ \w+ \w+[^:：\n]*\n.*⟦[a-z ]+⟧|(?:\w ⟪pass⟫|⟪pass⟫ (?!is|was|for)[a-z]+ ).*\n.*⟦|\w\/⟦[a-z]+-[a-z\d-]+⟧/,
    ],
    examples: ["Login: SSO / Okta2024", "# Enter the password on the next push\ngit push forgejo master"],
  }),
  except("a label in another sense", 'A "pass" or a "secret" with a word before or after it has a title.', {
    line: [/(?:[A-Za-z] ⟪(?:[Pp]ass|[Ss]ecreto?)⟫|⟪(?:[Pp]ass|[Ss]ecreto?|Geheimnis)⟫ \w)[^⟦]*⟦[A-Z][\p{L}\d-]+⟧/u],
    when: ({ label, text }, note) =>
      !(text.length > 11 && looksRandom(text)) &&
      !note.mentions("login", label, 40, 24) &&
      !pattern(raw`\b${anyOf(lists.SYSTEMS)} \w+$`).test(lineBefore(note.text, label.end, 30)),
    examples: ["Editing pass: Chapter12", "Secret Santa: Budget25EUR"],
  }),
];

const notCodes = () => [
  except("a stock number", "Sequences, years, key sizes and the cards that are published for tests open nothing.", {
    value: [
      /^(?:(\d)\1+|123(?:45?6?7?8?)?|654321|20[23]\d|1024|2048|3072|4096)$|xxxx|^(?:19|20)\d\d-\d\d-|^[a-z]+-\d+$/i,
      /^1234\W|^000|1234-?56-?78|123-45-678|^(?=.{14})(?:(\d{4})\W?\1|.*(?:0000\W?0|1111\W?1|4444))/,
      /^(?=.{14})(?:3782|3714|3787|3056|3566|3530|3622|5200\W?82|4000\W?0|6011\W?(?:98|00)|5425\W?23|2223|5105\W?10)/,
    ],
    examples: ["PIN: 1234", "The test card is 4111 1111 1111 1111, 12/30."],
  }),
  except("a code that identifies", "Products, faults and postal areas have codes. In India that one is a PIN.", {
    value: [/^[\d -]+$/],
    when({ label, start, end }, note) {
      const isPostal = /(?:pin ?code|\w, pin)[: ]*\d{6}$|gpio|\bled /i.test(lineBefore(note.text, end, 24));
      const words = [...note.clauseBefore(label.start), ...note.wordsIn(label.start, Math.min(start, label.end + 60))];
      const isListed =
        has(label, "code", "lock", "identity", "recovery") && words.some((word) => has(word, "catalogue"));
      return isListed || (isPostal && !note.mentions("lock", label, 40));
    },
    examples: ["The colour code of the door is 7016.", "PIN code: 302017 (Jaipur)"],
  }),
];

/** The exceptions that apply to each shape. The first that holds decides. */
export const exceptions = once(() => ({
  "private key": [],
  format: standIns(),
  token: [...standIns(), ...misreadLabels(), ...identifiers(), ...notTokens()],
  place: [...standIns(), ...notChosen()],
  password: [...standIns(), ...notChosen(), ...misreadLabels(), ...identifiers(), ...notPasswords()],
  number: [...misreadLabels(), ...notCodes()],
  phrase: misreadLabels(),
}));

function markedLine({ start, end, text: value, label }: Labelled, { text }: Note): string {
  const [lead, rest] = [lineBefore(text, start, 200), `⟦${value.slice(0, 200)}⟧${lineAfter(text, end, 60)}`];
  if (label.roles.length === 0 || label.end > start) return lead + rest;
  const between =
    start - label.end > lead.length ? `${lineAfter(text, label.end, 60)}\n${lead}` : text.slice(label.end, start);
  return `${lineBefore(text, label.start, 200)}⟪${text.slice(label.start, label.end)}⟫${between}${rest}`;
}

/** The name of the exception that lets a candidate off. */
export function exceptionFor(candidate: Candidate, note: Note): string | undefined {
  const { start, text, shape } = candidate;
  const labelled =
    candidate.tie === undefined ? { label: noWordAt(start), ...candidate, tie: Tie.Assigned } : (candidate as Labelled);
  const marked = once(() => markedLine(labelled, note).replaceAll("\r", ""));
  return exceptions()[shape].find(
    ({ value, line, when }) =>
      (value?.some((each) => each.test(text)) ?? true) &&
      (line?.some((each) => each.test(marked())) ?? true) &&
      (when?.(labelled, note) ?? true),
  )?.name;
}
