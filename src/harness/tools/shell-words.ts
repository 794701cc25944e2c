// Enough of a shell's syntax to see what a line that a model writes would commit or print. It runs nothing.
import { resolve } from "node:path";
import { isWindows } from "../../util/system.js";
import { withHome } from "../folders.js";

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(['"\\]?)([\w-]+)['"]?(.*)\n([\s\S]*?)(?:^[ \t]*\2$|$(?![\s\S]))/gm;
const PART = /[^\s'"\\;&|()<>]+|\\[\s\S]|\$?'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g;
const TOKEN = new RegExp(`#.*|[\\d&]?[<>]+[&|]?|\\|\\||[;&|()\\n]|(?:${PART.source})+`, "g");
const KEYWORDS = ["then", "else", "do", "!", "time", "sudo", "command"];

type Variables = Record<string, string | undefined>;

export interface SimpleCommand {
  /** Without assignments and redirections. */
  words: string[];
  cwd: string;
  /** Its here-document or here-string, or the command that is piped into it. */
  input?: string | SimpleCommand | undefined;
  /** The commands between a pair of brackets, for which it stands. */
  group?: SimpleCommand[];
  /** The file that its output is redirected to. */
  output?: { path: string; appends: boolean };
}

/** Only the shell can work out a command's output or a variable that we do not know, so those keep a `$`. */
function expanded(text: string, variables: Variables): string {
  const expansion =
    /\\([$"\\`])|\$\(cat\s+<<\0(\d+)\s*\)|(\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`)|\$(?:env:)?\{?(\w+)\}?/g;
  return text.replace(expansion, (whole, escaped, document, command, name) =>
    command ? "$()" : (escaped ?? variables[document ? `\0${document}` : name] ?? whole),
  );
}

function unquoted(word: string, variables: Variables): string {
  const text = word.replace(PART, (part) => {
    if (part[0] === "\\") return part.slice(1);
    if (part[0] === "'") return part.slice(1, -1);
    return expanded(part[0] === '"' ? part.slice(1, -1) : part, variables);
  });
  return word[0] === "~" ? withHome(text) : text;
}

/** In the order in which they end, so a group comes after its members. */
export function commandsIn(script: string, start: string, known: Variables = {}): SimpleCommand[] {
  const variables: Variables = { ...process.env, ...known };
  const isLiteral: boolean[] = [];
  // A here-document is kept as a variable, under a name that no script can use.
  const marked = script.replaceAll("\r\n", "\n").replace(HERE_DOCUMENT, (_, quote, _end, rest, body) => {
    variables[`\0${isLiteral.length}`] = body;
    return `<<\0${isLiteral.push(quote !== "") - 1} ${rest}`;
  });
  // In PowerShell, a backslash only separates folders.
  const text = isWindows ? marked.replaceAll("\\", "/") : marked.replaceAll("\\\n", "");

  const commands: SimpleCommand[] = [];
  const groupStarts: number[] = [];
  let [command, redirection]: [SimpleCommand, string] = [{ words: [], cwd: start }, ""];
  function finish(isPiped: boolean): void {
    const { words, cwd, group, input } = command;
    const isEmpty = words.length === 0 && !group;
    if (!isEmpty) commands.push(command);
    const moves = /^(cd|pushd|set-location)$/i.test(words[0] ?? "");
    const next = moves ? resolve(cwd, words.slice(1).at(-1) ?? withHome("~")) : cwd;
    command = { words: [], cwd: next, input: isEmpty ? input : isPiped ? command : undefined };
  }
  function redirect(token: string): void {
    const word = unquoted(token, variables);
    const body = variables[token] ?? "";
    if (redirection === "<<<") command.input = `${word}\n`;
    if (redirection === "<<") command.input = isLiteral[Number(token.slice(1))] ? body : expanded(body, variables);
    if (/^[1&]?>>?\|?$/.test(redirection)) command.output = { path: word, appends: redirection.includes(">>") };
  }

  for (const [token] of text.matchAll(TOKEN)) {
    const isFirst = command.words.length === 0;
    const [, name, value = ""] = (isFirst || command.words[0] === "export" ? /^(\w+)=(.*)/s.exec(token) : []) ?? [];
    const isRedirection = /^[\d&]?[<>]/.test(token);
    if (token === "(" || (isFirst && token === "{")) {
      finish(false);
      groupStarts.push(commands.length);
    } else if (token === ")" || (isFirst && token === "}")) {
      finish(false);
      command.group = commands.slice(groupStarts.pop() ?? commands.length);
    } else if (/^([;&|\n]|\|\|)$/.test(token)) finish(token === "|");
    else if (redirection) redirect(token);
    else if (name) variables[name] = unquoted(value, variables);
    else if (!isRedirection && token[0] !== "#" && !(isFirst && KEYWORDS.includes(token)))
      command.words.push(unquoted(token, variables));
    redirection = isRedirection ? token : "";
  }
  finish(false);
  return commands.flatMap((each) =>
    /\b(ba|z|da)?sh$/.test(each.words[0] ?? "") && each.words.length > 2
      ? commandsIn(each.words.at(-1) as string, each.cwd, variables)
      : each,
  );
}
