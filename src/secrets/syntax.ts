/** Secrets known by their place in a URL or a command line. */
import { type Detector, secretAt } from "./detector.js";
import { anyOf, endOf, matchAt, pattern, raw } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { looksRandom } from "./randomness.js";

interface Syntax {
  kind: string;
  cues: string[];
  /** Matches from the cue. Its first group is the value, and the match ends there. */
  source: () => string;
  accepts: (value: string) => boolean;
}

const isToken = (value: string): boolean => looksRandom(value) && !isTokenPlaceholder(value);
const isPassword = (value: string): boolean => value.length >= 4 && !isPasswordPlaceholder(value);
/** A single lower-case word in a manual's URL or command is nearly always a stand-in. */
const isChosenPassword = (value: string): boolean => isPassword(value) && !/^(?:[a-z_]{1,9}|\d{1,5})$/i.test(value);

const WEBHOOKS = raw`
  hooks\.slack\.com/(?:services|workflows|triggers)/(?:\w{1,24}/){1,3}
  (?:\w{1,9}\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d{1,24}/
  [\w.-]{1,60}\.office\.com/webhook\w{0,2}/[\w@-]{1,80}/IncomingWebhook/
  hooks\.zapier\.com/hooks/catch/\d{1,12}/
  hook\.[\w.]{1,9}\.make\.com/
  maker\.ifttt\.com/trigger/[\w/-]{1,60}/key/
  open\.(?:feishu\.cn|larksuite\.com)/open-apis/bot/v2/hook/
  api\.netlify\.com/build_hooks/
  api\.vercel\.com/v1/integrations/deploy/\w{1,40}/
  [\w.-]{1,30}\.infura\.io/(?:ws/)?v3/
  [\w.-]{1,30}\.alchemy\.com/v2/`;

const ARGUMENTS = raw`(?: {1,4}[^\s|;&]{1,80}){0,10}? {1,4}`;
const ARGUMENT = raw`["']?((?<=["'])[^"'\n]{1,100}|(?!-)[^\s"'\x60;|\u3000-\uffff]{0,99}[^\s"'\x60;|.,)\u3000-\uffff])`;

function command(cues: string[], upToPassword: string): Syntax {
  return { kind: "password", cues, source: () => upToPassword + ARGUMENT, accepts: isChosenPassword };
}

const SYNTAXES: Syntax[] = [
  {
    kind: "password in a URL",
    cues: ["://"],
    source: () => raw`://[^\s:/?#"'<>]{0,80}:(?!\d{1,5}[/?#])([^\s/"'\x60]{1,200})(?=@[\w[$<{])`,
    accepts: isChosenPassword,
  },
  {
    kind: "token in a URL",
    cues: ["://"],
    // A Sentry DSN has this form, and is public.
    source: () => raw`://([\w-]{20,200})(?=(?::[\w-]{0,13})?@(?![\w.-]{0,60}sentry|[\w.:-]{1,60}/\d+\b))`,
    accepts: isToken,
  },
  { kind: "webhook URL", cues: ["://"], source: () => raw`://${anyOf(WEBHOOKS)}([\w/-]{5,199}\w)`, accepts: isToken },
  {
    kind: "password in a URL",
    cues: ["@tcp("],
    source: () => raw`(?<=\w:([^\s:]{1,100}))`,
    accepts: isChosenPassword,
  },
  command(["mysql", "mariadb"], raw`[a-zA-Z]{5,12}${ARGUMENTS}-p`),
  command(["sshpass", "mongo", "docker login", "az login"], raw`(?:\w{2,6} login|\w{5,12})${ARGUMENTS}-p ?`),
  command(["sqlcmd", "mosquitto_", "ipmitool", "zip "], raw`\w{3,13}${ARGUMENTS}-P ?`),
  command(["redis-cli"], raw`redis-cli${ARGUMENTS}(?:-a|AUTH) `),
  command(["ldap"], raw`ldap\w{3,6}${ARGUMENTS}-w `),
  command(["htpasswd"], raw`htpasswd -\w{0,3}b\w{0,3} \S{1,80} \S{1,40} `),
  command([" -u ", "--user"], raw`(?<=(?:curl|http|wget)[^|]{0,200}) ?-[-a-z]{1,5}[ =](?:["']?[\w.@+-]{1,60}):`),
  command(["identified "], raw`\w{10} (?:(?:WITH|with) \w{1,30} )?(?:BY|by) (?=["'])`),
];

export const syntaxes: Detector[] = SYNTAXES.map(({ kind, cues, source, accepts }) => {
  const expression = pattern("y", source);
  return {
    cues,
    find(text, at) {
      const match = matchAt(expression(), text, at);
      return match?.[1] && accepts(match[1]) ? [secretAt(kind, endOf(match) - match[1].length, match[1])] : [];
    },
  };
});
