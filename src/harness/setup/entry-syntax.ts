// A hook's command is a list of arguments until it is written into a harness's settings, here.

import { type Command, powerShellWord, shellWord } from "../../util/shell.js";
import { isWindows } from "../../util/system.js";
import type { CommandHooks } from "../harness.js";
import { listIn, textIn } from "../values.js";

type Hook = Record<string, unknown>;

interface Syntax {
  word(text: string): string;
  render(words: Command): Hook;
  /** For a hook that has this syntax, its words as one text, and the Node that it names. */
  read(hook: Hook): { text: string; node: string | undefined } | undefined;
}

/** The ending makes a shell exit 0 whatever happens: a hook that fails can swallow the user's prompt. */
function inShell(word: Syntax["word"], around: [string, string], nodeIn: (text: string) => string | undefined): Syntax {
  const [opening, ending] = around;
  return {
    word,
    render: (words) => ({ command: opening + words.map(word).join(" ") + ending }),
    read({ command }) {
      if (typeof command !== "string" || !command.endsWith(ending)) return undefined;
      const text = command.slice(opening.length, -ending.length);
      return { text, node: nodeIn(text) };
    },
  };
}

const firstPowerShellWord = (text: string): string | undefined =>
  /^'((?:[^']|'')*)'/.exec(text)?.[1]?.replaceAll("''", "'") ?? text.split(" ")[0];

const powershell = inShell(powerShellWord, ["try { & ", " } catch {}; exit 0"], firstPowerShellWord);

/** Split as by Python's `shlex`, which on Windows knows only double quotes. */
const splitWord = (text: string): string =>
  /^[\w./@%+,-]+$/.test(text) ? text : isWindows ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;

const SYNTAXES: Record<"posix" | CommandHooks["onWindows"], Syntax> = {
  // Here the launcher finds Node.
  posix: inShell(shellWord, ["", " || true"], () => undefined),
  powershell,
  "named-powershell": { ...powershell, render: (words) => ({ ...powershell.render(words), shell: "powershell" }) },
  arguments: {
    word: String,
    render: ([command, ...args]) => ({ command, args }),
    read: ({ command, args }) =>
      args ? { text: [command, ...listIn(args)].join(" "), node: textIn(command) } : undefined,
  },
  words: {
    word: splitWord,
    render: (words) => ({ command: words.map(splitWord).join(" ") }),
    read: ({ command, type }) =>
      typeof command === "string" && !type
        ? { text: command, node: isWindows ? command.split('"')[1] : undefined }
        : undefined,
  },
};

export const syntaxFor = ({ onWindows }: CommandHooks): Syntax =>
  SYNTAXES[isWindows || onWindows === "words" ? onWindows : "posix"];

export interface OwnHook {
  /** On Windows, the Node that it starts. */
  node: string | undefined;
  /** Whether it names this folder or, given none, names none. */
  names(dir: string | undefined): boolean;
  has(word: string): boolean;
}

/** Recognises our hook in any syntax, since an earlier install may have written another. */
export function ownHook(hook: Hook, harness: string): OwnHook | undefined {
  const options = "(?: --auto-commit| --layout \\S+)*";
  const ours = new RegExp(
    `(?:memfs-doctor|\\.cjs)['")]* (?:remind|guard) --harness ${harness}${options}(?: (.*))?$`,
    "s",
  );
  for (const { read, word } of Object.values(SYNTAXES)) {
    const { text = "", node } = read(hook) ?? {};
    const match = text.includes("memfs-doctor") && ours.exec(text);
    if (match)
      return { node, names: (dir) => match[1] === (dir && word(dir)), has: (each) => text.includes(word(each)) };
  }
  return undefined;
}
