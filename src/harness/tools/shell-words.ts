// Enough of a shell's syntax to see the git commands in a line that a model writes. It runs nothing.
import { isWindows } from "../../util/system.js";
import { withHome } from "../folders.js";

const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)(\w+)\1(.*)\n[\s\S]*?(?:^[ \t]*\2$|$(?![\s\S]))/gm;
const PART = /[^\s'"\\;&|()<>]+|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g;
const TOKEN = new RegExp(`#.*|\\d?[<>]+&?|[;&|()\\n]|(?:${PART.source})+`, "g");

type Variables = Record<string, string | undefined>;

/** A variable that we do not know keeps its `$`. */
function unquoted(word: string, variables: Variables): string {
  const expanded = (text: string): string =>
    text.replace(/\\([$"\\`])|\$(?:env:)?\{?(\w+)\}?/g, (whole, escaped, name) => escaped ?? variables[name] ?? whole);
  const text = word.replace(PART, (part) => {
    if (part[0] === "\\") return part.slice(1);
    if (part[0] === "'") return part.slice(1, -1);
    return expanded(part[0] === '"' ? part.slice(1, -1) : part);
  });
  return word[0] === "~" ? withHome(text) : text;
}

/** The words of each simple command, without assignments and redirections. */
export function commandsIn(script: string): string[][] {
  // In PowerShell, a backslash only separates folders.
  const text = isWindows ? script.replaceAll("\\", "/") : script.replaceAll("\\\n", "");
  const variables: Variables = { ...process.env };
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const [token] of text.replace(HERE_DOCUMENT, "$3").matchAll(TOKEN)) {
    const words = commands.at(-1) as string[];
    const [, name, value = ""] = (words.length === 0 || words[0] === "export" ? /^(\w+)=(.*)/s.exec(token) : []) ?? [];
    if (/^[;&|()\n]/.test(token)) commands.push([]);
    else if (name) variables[name] = unquoted(value, variables);
    else if (!isRedirected && !/^(#|\d?[<>])/.test(token)) words.push(unquoted(token, variables));
    isRedirected = /^\d?[<>]/.test(token);
  }
  return commands.filter((words) => words.length > 0);
}
