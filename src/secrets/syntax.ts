/** Secrets known by their place in a URL, a command line or a file format. */
import type { Cue } from "./cues.js";
import { Tie } from "./evidence.js";
import type { Note } from "./note.js";
import { isPassword } from "./password-shape.js";
import { endOf, type Found, groupOf, matchAt, raw, sticky } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { randomness } from "./randomness.js";
import { valueAt } from "./values.js";

/**
 * `cues` are literal, in lower case, with commas between. `source` matches from the end of one. It captures the value
 * in its first group, or else ends where the value starts.
 */
type Syntax = [kind: string, cues: string, source: string, accepts: (value: string, match: RegExpExecArray) => boolean];

const isToken = (value: string): boolean => randomness(value) >= 0.4 && !isTokenPlaceholder(value);
const isStrong = (value: string): boolean => isPassword(value, Tie.Near);
const isPlausible = (value: string): boolean => isPassword(value, Tie.Linked);

/** In a manual's URL or command, a short word or number is nearly always a stand-in. */
const isGiven = (value: string): boolean =>
  value.length >= 5 &&
  !/^(?:[A-Za-z][a-z_]{0,8}|[A-Z_]+|\d{1,5}|\d+:\d+)$|^-|[^ -~]|\[\^/.test(value) &&
  !isPasswordPlaceholder(value);

function isUrlPassword(value: string, [all, , host = ""]: RegExpExecArray): boolean {
  const isThrowaway = /^(?:localhost|127\.0\.0\.1|host|db|(?:\w+\.)?example\.\w+)$/.test(host);
  return all !== `${value}:${value}` && (!isThrowaway || isStrong(value)) && isGiven(value);
}

const webhook = (cues: string, path = ""): Syntax => [
  "secret in a webhook or service URL",
  cues,
  raw`${path}([\w/-]{5,199}\w)`,
  isToken,
];
const command = (cues: string, source: string): Syntax => ["password", cues, source, isGiven];
const ARGUMENTS = raw`\w{0,8}(?: {1,4}[^\s|;&]{1,80}){0,10}? {1,4}`;
const USER = raw`["']?[\w.@+-]{1,60}["']?`;

const SYNTAXES: Syntax[] = [
  ["password in a URL", "://", raw`[^\s:/?#"'<>]{0,80}:([^\s/"'\x60]{1,200})(?=@([\w.$<{[-]{1,80}))`, isUrlPassword],
  // A Sentry DSN has this form too, and is public; it ends in a project's number.
  ["token in a URL", "://", raw`([\w-]{20,200})(?=(?::[\w-]{0,13})?@(?![\w.:-]{1,80}/\d+\b))`, isToken],
  ["password in a URL", "@tcp(", raw`(?<=\w:([^\s:]{1,100})@tcp\()`, isGiven],
  ["key or token", "session=,sessionid=,sid=,sig=", raw`(?<![a-z]s[Ii].=|[?&]sid=)([\w+/%.-]{20,999})`, isToken],
  ["key or token", "token ", raw`[\w-]{16,64}:([\w-]{16,200})`, isToken],
  ["key or token", '"auth",auth:', raw`(?<!\wauth:):? ?"?([\w+/]{16,256}={0,2})(?![\w+/:-])`, isToken],
  ["private key", '"d"', raw`: ?"(?=[\w-]{40})(?<="kty"[^}]{0,1500})([\w-]{40,1500})(?=")`, isToken],
  ["private key", "private-lines", raw`: \d+\s{1,4}((?:[\w+/=]{4,64}\r?\n){0,99}[\w+/=]{4,64})(?![\w-])`, isToken],
  ["AWS secret key", "akia,asia", raw`[A-Z\d]{16}\b[^]{0,60}?(?<![\w+/])([A-Za-z\d+/]{40})(?![\w+/])`, isToken],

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
  ["password", "auth=(,auth(", `${USER}, ?`, isPlausible],
  ["password", "admin:,admin/,root:,root/", raw`(?<![\w/.-](?:admin|root).)(?![\s/])`, isStrong],
  ["password", " p: ", raw`(?<=\b[Uu]: \S{1,40},? {1,4}.: )`, isPlausible],
  ["password", " / ", raw`(?<=@[\w.-]{1,40}\.[a-z]{2,9}[\x60"']? / )`, isPlausible],
];

const byCue = new Map<string, Syntax[]>();
for (const syntax of SYNTAXES)
  for (const cue of syntax[1].split(",")) if (!byCue.get(cue)?.push(syntax)) byCue.set(cue, [syntax]);

export const syntaxCues = (): Iterable<string> => byCue.keys();

export function findBySyntax({ text }: Note, cues: Cue[]): Found[] {
  const secrets: Found[] = [];
  for (const { start, word } of cues) {
    for (const [kind, , source, accepts] of byCue.get(word) ?? []) {
      const match = matchAt(sticky(source), text, start + word.length);
      const value = match && (groupOf(match) ?? valueAt(text, endOf(match)));
      if (value && accepts(value.text, match)) secrets.push({ kind, start: value.start, end: value.end });
    }
  }
  return secrets;
}
