/** Secrets known by their place in a URL, a command line or a JSON Web Key. */
import { capturedSecret, type Detector, secretAt } from "./detector.js";
import { passwordShape } from "./password-shape.js";
import { matchAt, pattern, testAt } from "./patterns.js";
import { isPasswordPlaceholder, isTokenPlaceholder } from "./placeholders.js";
import { randomness } from "./randomness.js";
import { valueAt } from "./values.js";

type Accepts = (value: string, match: RegExpExecArray) => boolean;

const isToken: Accepts = (value) => randomness(value) >= 0.4 && !isTokenPlaceholder(value);

/** In a manual's URL or command, a short word or number is nearly always a stand-in. */
const isPassword = (value: string): boolean =>
  value.length >= 5 &&
  !/^(?:[A-Za-z][a-z_]{0,8}|[A-Z_]+|\d{1,5}|\d+:\d+)$|[^ -~]/.test(value) &&
  !isPasswordPlaceholder(value);

const isUrlPassword: Accepts = (value, match) => {
  const [, , host = ""] = match;
  const isThrowaway = /^(?:localhost|127\.0\.0\.1|host|db|(?:\w+\.)?example\.\w+)$/.test(host);
  const repeatsUser = match[0] === `${value}:${value}`;
  return !repeatsUser && (!isThrowaway || passwordShape(value) === "likely") && isPassword(value);
};

/** `source` matches from the end of a cue, and ends with its first group: the value. */
function after(kind: string, cues: string[], source: string, accepts: Accepts): Detector {
  const expression = pattern("y", () => source);
  return {
    cues,
    find(text, _start, end) {
      const match = matchAt(expression(), text, end);
      return match?.[1] && accepts(match[1], match) ? [capturedSecret(kind, match)] : [];
    },
  };
}

/** `source` matches backwards from the start of a cue; its first group is the value. */
function before(kind: string, cues: string[], source: string): Detector {
  const expression = pattern("y", () => `(?<=${source})`);
  return {
    cues,
    find(text, start) {
      const match = matchAt(expression(), text, start);
      return match?.[1] && isPassword(match[1])
        ? [secretAt(kind, text.lastIndexOf(match[1], start - match[1].length), match[1])]
        : [];
    },
  };
}

function webhook(cues: string[], path = ""): Detector {
  return after("secret in a webhook or service URL", cues, `${path}([\\w/-]{5,199}\\w)`, isToken);
}

const OTHER_ARGUMENTS = "\\w{0,8}(?: {1,4}[^\\s|;&]{1,80}){0,10}? {1,4}";

function command(cues: string[], upToPassword: string): Detector {
  const expression = pattern("y", () => `${upToPassword}(?!-)`);
  return {
    cues,
    find(text, _start, end) {
      const value = testAt(expression(), text, end) && valueAt(text, expression().lastIndex);
      return value && isPassword(value.text) ? [secretAt("password", value.start, value.text)] : [];
    },
  };
}

export function syntaxes(): Detector[] {
  return [
    after(
      "password in a URL",
      ["://"],
      "[^\\s:/?#\"'<>]{0,80}:([^\\s/\"'`]{1,200})(?=@([\\w.$<{[-]{1,80}))",
      isUrlPassword,
    ),
    // A Sentry DSN has this form too, and is public; it ends in a project's number.
    after("token in a URL", ["://"], "([\\w-]{20,200})(?=(?::[\\w-]{0,13})?@(?![\\w.:-]{1,80}/\\d+\\b))", isToken),
    before("password in a URL", ["@tcp("], "\\w:([^\\s:]{1,100})"),

    after("private key", ['"d"'], ': ?"(?=[\\w-]{40})(?<="kty"[^}]{0,1500})([\\w-]{40,1500})(?=")', isToken),

    webhook(["hooks.slack.com/"], "(?:\\w{1,24}/){2,4}"),
    webhook(["/api/webhooks/", "/hooks/catch/"], "\\d{1,24}/"),
    webhook([
      "/incomingwebhook/",
      "/bot/v2/hook/",
      "/build_hooks/",
      ".infura.io/v3/",
      ".alchemy.com/v2/",
      "/with/key/",
    ]),
    webhook(["/integrations/deploy/"], "\\w{1,40}/"),
    after("one-time password seed", ["otpauth://"], "\\S{0,120}?[?&]secret=(\\w{16,128})", isToken),
    webhook(["/hooks/"], "(?=[a-z\\d]{26}(?![\\w/-]))"),
    webhook([".make.com/"], "(?=\\w{32})"),
    webhook(["openweathermap.org/"], "\\S{0,120}?appid="),
    webhook([".azurewebsites.net/"], "\\S{0,120}?[?&]code="),

    command(["mysql", "mariadb"], `${OTHER_ARGUMENTS}-p`),
    command(["sshpass", "mongosh", "mongodump", "mongorestore", "docker login", "az login"], `${OTHER_ARGUMENTS}-p ?`),
    command(["sqlcmd", "mosquitto_", "ipmitool", "zip", "unzip"], `${OTHER_ARGUMENTS}-P ?`),
    command(["redis-cli"], `${OTHER_ARGUMENTS}(?:-a|AUTH) `),
    command(["ldapsearch", "ldapmodify", "ldapadd"], `${OTHER_ARGUMENTS}-w `),
    command(["htpasswd"], " -\\w{0,3}b\\w{0,3} \\S{1,80} \\S{1,40} "),
    command([" -u ", "--user"], "[ =]?(?=[\"']?[\\w.@+-]{1,60}:)(?<=(?:curl|http|wget)[^|]{0,200})[^:]{1,61}:"),
    command(["identified by"], " (?=[\"'])"),
    after("password", ["sqlplus"], "(?: -\\w)? \\w{1,30}/([^\\s@]{1,60})(?=@)", isPassword),
    command([":5432:"], "[\\w*-]{1,40}:[\\w-]{1,40}:"),
    before("password", ["| sudo -s", "| chpasswd"], "echo [\"']?(?:\\w{1,32}:)?([^\\s\"':]{1,100})[\"']? "),
  ];
}
