// How OpenClaw shortens a workspace file. Its markers count towards the cap, so their exact words matter.
import type { Document } from "../markdown/document.js";
import { clip, type Span } from "../util/text.js";
import { type MiddleCut, withoutMiddle } from "./cuts.js";
import type { Loaded } from "./layout.js";

/** With less of the total left, a file is skipped. */
const LEAST_ROOM = 64;
const LONGEST_DIGEST_LINE = 240;

const BINDING =
  /\b(AGENTS\.md|scoped|required|must|never|do not|before subtree|security|secret|credential)\b|🔴|禁止|嚴禁|不得|絕不|絕對不|切勿/iu;
const RULE_LIKE =
  /^(#{1,6}|[-*+]|\d+[.)]) |\b(owner|test|validation|command|commit|push|github|pr)\b|必須|務必|一律|紅線/iu;

const share = (room: number, part: number): number => Math.floor(Math.max(0, room) * part);
const pointer = (path: string): string => `[...truncated, read ${path} for full content...]`;
const account = (path: string, kept: string, length: number): string =>
  `…(truncated ${path}: kept ${kept} chars of ${length})…`;

function plainCut(path: string, length: number, room: number): MiddleCut {
  const full = (head: number, tail: number): string =>
    `\n\n${pointer(path)}\n${account(path, `${head}+${tail}`, length)}\n\n`;
  const brief = (head: number, tail: number): string => `[…truncated ${head}+${tail}/${length}]`;
  const marker = room - full(0, 0).length >= 16 ? full : brief;
  let [head, tail] = [0, 0];
  // The marker gives the sizes that its own length decides.
  for (let round = 0; round < 3; round++) {
    const left = room - marker(head, tail).length;
    [head, tail] = [share(left, 0.75), share(left, 0.25)];
  }
  tail -= Math.max(0, head + marker(head, tail).length + tail - room);
  return { head, tail, between: marker(head, tail) };
}

/** The lines that read like rules, each with the line of prose that leads into it. */
function rulesIn(text: string): { text: string; isBinding: boolean; spans: Span[] }[] {
  const whole = Array.from(text.matchAll(/(?<![^\n])[^\n]*/g));
  const lines = whole.map(([line]) => clip(line.trim().replace(/\s+/g, " "), LONGEST_DIGEST_LINE));
  const spans = whole.map(({ 0: line, index }) => ({
    start: index,
    end: index + Math.min(line.length, LONGEST_DIGEST_LINE),
  }));
  const isFence = (line: string): boolean => /^(```|~~~)/.test(line);
  const isRule = (line: string): boolean => !isFence(line) && (BINDING.test(line) || RULE_LIKE.test(line));
  return lines.flatMap((line, index) => {
    if (!isRule(line)) return [];
    const above = lines[index - 1];
    const lead = above && !isFence(above) && !isRule(above) ? `${above}\n` : "";
    return {
      text: lead + line,
      isBinding: BINDING.test(line),
      spans: spans.slice(lead ? index - 1 : index, index + 1),
    };
  });
}

/** As many rules as fit, the binding ones first. */
function digestOf(text: string, room: number): { digest: string; omitted: number; quoted: Span[] } {
  const rules = rulesIn(text);
  const taken = new Set<unknown>();
  let left = room + 1;
  for (const rule of rules.toSorted((a, b) => Number(b.isBinding) - Number(a.isBinding))) {
    if (rule.text.length >= left) continue;
    taken.add(rule);
    left -= rule.text.length + 1;
  }
  const sent = rules.filter((rule) => taken.has(rule));
  const digest = sent.map((rule) => rule.text).join("\n");
  return { digest, omitted: rules.length - sent.length, quoted: sent.flatMap(({ spans }) => spans) };
}

/** In AGENTS.md, a digest of the rules takes the place of the middle. */
function cutWithDigest(path: string, text: string, room: number): MiddleCut {
  const { digest, omitted, quoted } = digestOf(text, share(room, 0.35));
  const marker = (head: number, tail: number): string =>
    [
      `\n${pointer(path)}`,
      ...(digest ? [`[Policy digest from ${path}]`, digest] : []),
      ...(omitted > 0 ? [`[...${omitted} more policy lines omitted...]`] : []),
      `${account(path, `${head}+policy ${digest.length}+${tail}`, text.length)}${tail > 0 ? "\n" : ""}`,
    ].join("\n");
  let [head, tail] = [share(room, 0.45), share(room, 0.15)];
  const excess = (): number => head + marker(head, tail).length + tail - room;
  while (excess() > 0 && tail > 0) tail = Math.max(0, tail - excess());
  head = Math.max(1, head - Math.max(0, excess()));
  return { head, tail, between: marker(head, tail), quoted };
}

export function load({ path, text: whole }: Document, { characters: room }: { characters: number }): Loaded {
  const text = whole.trimEnd();
  const { length } = text;
  if (length > 0 && room < LEAST_ROOM) return withoutMiddle(text, length, { head: 0, tail: 0, between: "" });
  if (length <= room) return { characters: length, text };
  return withoutMiddle(
    text,
    length,
    path === "AGENTS.md" ? cutWithDigest(path, text, room) : plainCut(path, length, room),
  );
}

/** The files in the prompt, in the order in which they use up the total. */
export const BOOTSTRAP = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"];
