/** Secrets known by their place in a URL, a command line or a file format. */
import type { Cue } from "./cues.js";
import { Tie } from "./evidence.js";
import type { ExceptionReport, ValueShape } from "./exceptions.js";
import { type Note, noWordAt } from "./note.js";
import { isPassword } from "./password-shape.js";
import { endOf, groupOf, matchAt, raw, sticky } from "./patterns.js";
import { randomness } from "./randomness.js";
import { candidateValueAt } from "./values.js";
import { CARD, isCardNumber } from "./vendors.js";

/** What a value must look like in its place. */
type Look = [shape: ValueShape, accepts: (value: string) => boolean];

const TOKEN: Look = ["format", (value) => randomness(value) >= 0.4];
const CARD_NUMBER: Look = ["number", isCardNumber];
const STRONG: Look = ["password", (value) => isPassword(value, Tie.Near)];
const PLAUSIBLE: Look = ["password", (value) => isPassword(value, Tie.Linked)];
/** In a manual's URL or command, a short word or number is nearly always a stand-in. */
const GIVEN: Look = [
  "place",
  (value) => !/^(?:.{0,4}|[A-Za-z][a-z_]{0,8}|[A-Z_]+|\d{5}|\d+:\d+)$|^-|[^ -~]|\[\^/.test(value),
];

/**
 * `cues` are literal, in lower case, with commas between. `source` matches from the end of one. It captures the value
 * in its first group, or else ends where the value starts.
 */
type Syntax = [kind: string, cues: string, source: string, look: Look];

const WEBHOOK = "secret in a webhook or service URL";
const webhook = (cues: string, path = ""): Syntax => [WEBHOOK, cues, raw`${path}([\w/-]{5,199}\w)`, TOKEN];
const command = (cues: string, source: string): Syntax => ["password", cues, source, GIVEN];
const ARGUMENTS = raw`\w{0,8}(?: {1,4}[^\s|;&]{1,80}){0,10}? {1,4}`;
const MIXED = raw`(?=\S{0,30}[!@#$%&])(?=\S{0,30}[A-Z])`;
const NETWORK = "wifi,wi-fi,wlan,ssid";
const NETWORK_KEY = raw`[^]{0,80}?\b[Kk]ey(?: is|\W{0,2}:\W{0,2}| =)? `;
const USER = raw`["']?[\w.@+-]{1,60}["']?`;

const SYNTAXES: Syntax[] = [
  ["password in a URL", "://", raw`[^\s:/?#"'<>]{0,80}:([^\s/"'\x60]{1,200})(?=@[\w.$<{[-])`, GIVEN],
  // A Sentry DSN has this form too, and is public; it ends in a project's number.
  ["token in a URL", "://", raw`([\w-]{20,200})(?=(?::[\w-]{0,13})?@(?![\w.:-]{1,80}/\d+\b))`, TOKEN],
  ["password in a URL", "@tcp(", raw`(?<=\w:([^\s:]{1,100})@tcp\()`, GIVEN],
  ["key or token", "token ", raw`[\w-]{16,64}:([\w-]{16,200})`, TOKEN],
  ["key or token", '"auth",auth:', raw`(?<!\wauth:):? ?"?([\w+/]{16,256}={0,2})(?![\w+/:-])`, TOKEN],
  ["private key", '"d"', raw`: ?"(?=[\w-]{40})(?<="kty"[^}]{0,1500})([\w-]{40,1500})(?=")`, TOKEN],
  ["private key", "private-lines", raw`: \d+\s{1,4}((?:[\w+/=]{4,64}\r?\n){0,99}[\w+/=]{4,64})(?![\w-])`, TOKEN],
  ["private key", "0x", raw`(?<=\b(?:[Pp]riv(?:ate)?|[PS]K|pk)\W{1,6}(?=(0x[\da-f]{64}\b))0x)`, TOKEN],
  ["AWS secret key", "akia,asia", raw`[A-Z\d]{16}\b[^]{0,60}?(?<![\w+/])([A-Za-z\d+/]{40})(?![\w+/])`, TOKEN],

  webhook("hooks.slack.com/", raw`(?:\w{1,24}/){2,4}`),
  webhook("/api/webhooks/,/hooks/catch/,/integrations/deploy/", raw`\w{1,40}/`),
  webhook("/incomingwebhook/,/bot/v2/hook/,/build_hooks/,.infura.io/v3/,.alchemy.com/v2/,/with/key/"),
  webhook("/hooks/,.make.com/", raw`(?=[a-z\d]{26,32}(?![\w/-]))`),
  webhook("openweathermap.org/,.azurewebsites.net/", raw`\S{0,120}?[?&](?:appid|code)=`),

  command("mysql,mariadb,7z a,7z x,rar a,rar x", `${ARGUMENTS}-p(?!\x60)`),
  command("sshpass,mongosh,mongodump,mongorestore,docker login,az login", `${ARGUMENTS}-p ?`),
  command("sqlcmd,mosquitto_,ipmitool,zip", `${ARGUMENTS}-P ?`),
  command("redis-cli", `${ARGUMENTS}(?:-a|AUTH) `),
  command("ldapsearch,ldapmodify,ldapadd", `${ARGUMENTS}-w `),
  command("htpasswd", raw` -\w{0,3}b\w{0,3} \S{1,80} \S{1,40} `),
  command(" -u ,--user", raw`[ =]?(?=${USER}:)(?<=(?:curl|http|wget)[^|]{0,200})[^:]{1,62}:(?!//)`),
  command("ctl add_user,ctl change_password", ` ${USER} `),
  command("lftp", `${ARGUMENTS}-u ${USER},`),
  command("identified by,with password", ` (?=["'])`),
  command("sqlplus", raw`(?: -\w)? \w{1,30}/([^\s@]{1,60})(?=@)`),
  command(":5432:", raw`[\w*-]{1,40}:[\w-]{1,40}:`),
  command("| sudo -s,| chpasswd,| sudo chp", raw`(?<=echo ["']?(?:\w{1,32}:)?([^\s"':]{1,100})["']? \| [\w -]{7,9})`),
  ["payment card number", "/2,/3", raw`(?<=\b(${CARD})[^\d\n]{1,24}[01]\d..)(?:\d|0[23]\d)(?![\d/])`, CARD_NUMBER],
  ["password", "auth=(,auth(,login(,credential(", `${USER}, ?(?=["'])`, PLAUSIBLE],
];

/** Code and data have these shapes by chance. */
const ONLY_IN_PROSE: Syntax[] = [
  ["key or token", "session=,sessionid=,sid=,sig=", raw`(?<![a-z]s[Ii].=|[?&]sid=)([\w+/%.-]{20,999})`, TOKEN],
  ["password", NETWORK, raw`(?:${NETWORK_KEY}|(?: \(.{1,30}\))?: )(\d{4}(?:[ -]?\d{4}){2,6})\b`, GIVEN],
  ["password", NETWORK, NETWORK_KEY, PLAUSIBLE],
  ["password", "admin:,admin/,root:,root/", raw`(?<![\w/.-](?:admin|root).)(?![\s/])`, STRONG],
  ["password", " p: ", raw`(?<=\b[Uu]: \S{1,40},? {1,4}.: )`, PLAUSIBLE],
  ["password", " / ", raw`(?<=@[\w.-]{1,40}\.[a-z]{2,9}[\x60"']? / )`, PLAUSIBLE],
  ["password", " / , — , – , - ", raw`(?<=@[\w.-]{1,40} . |\b[a-z]{2,20} / )${MIXED}`, STRONG],
];

const byCue = new Map<string, Syntax[]>();
for (const syntax of [...SYNTAXES, ...ONLY_IN_PROSE])
  for (const cue of syntax[1].split(",")) if (!byCue.get(cue)?.push(syntax)) byCue.set(cue, [syntax]);

export const syntaxCues = (): Iterable<string> => byCue.keys();

export function findBySyntax({ text, medium }: Note, cues: Cue[], report: ExceptionReport): void {
  for (const { start, word } of cues) {
    for (const syntax of byCue.get(word) ?? []) {
      if (medium !== "prose" && ONLY_IN_PROSE.includes(syntax)) continue;
      const [kind, , source, [shape, accepts]] = syntax;
      const match = matchAt(sticky(source), text, start + word.length);
      const value = match && (groupOf(match) ?? candidateValueAt(text, endOf(match)));
      if (value && accepts(value.text)) report({ ...value, kind, shape, label: noWordAt(start) });
    }
  }
}
