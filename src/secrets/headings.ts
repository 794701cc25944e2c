/** In a table or a list the label is a heading, far from the value. Each entry is scanned with the label before it. */
import type { Detector, Secret } from "./detector.js";
import { endOf, matchAt } from "./patterns.js";

interface Layout {
  cues: string[];
  separator: string;
  /** Matches from the start of a cue to the first row, and captures the line of headings. */
  head: RegExp;
  /** Never matches another table's head, so no row is read twice. */
  row: RegExp;
}

const MARKDOWN: Layout = {
  cues: ["|--", "| --", "|:-", "| :-", "|-|", "| - |"],
  separator: "|",
  // The rule's first bar opens the line, or follows the first column.
  head: /(?<=(?:^|\n)([^\n]{1,400})\n[ \t:-]{0,80})[ |:-]{3,800}\r?\n/y,
  row: /(?![ \t|:-]{3,900}\r?\n)[^\n|]{0,400}\|[^\n]{0,2000}(?:\n|$)/y,
};

const CSV: Layout = {
  cues: [",password"],
  separator: ",",
  head: /(?<=(?:^|\n)(?=([\w,]{1,200})\r?\n)[\w,]{1,100})[\w,]{1,200}\r?\n/y,
  row: /(?![\w,]{0,100},password)[^\n,]{0,400},[^\n]{0,2000}(?:\n|$)/iy,
};

const SECRET_HEADING = /pass(?!ed|ing|es)|\bpwd?\b|secret|token|key|\bpin\b|\w code|cred|login|密[码碼钥]|口令|令牌/i;
const LONGEST_HEADING = 40;
/** A cell of ordinary words holds nothing that a heading alone could name. */
const MAY_HOLD_SECRET = /[\d!@#$%^&*-]|[a-z][A-Z]|[a-z]{12}/;

function table({ cues, separator, head, row }: Layout): Detector {
  return {
    cues,
    find(text, start, _end, scan) {
      const match = matchAt(head, text, start);
      if (!match?.[1] || !SECRET_HEADING.test(match[1])) return [];
      const labels = match[1].split(separator).map(labelOfHeading);
      const secrets: Secret[] = [];
      for (let line = matchAt(row, text, endOf(match)); line; line = matchAt(row, text, endOf(line))) {
        let cellStart = line.index;
        line[0].split(separator).forEach((cell, column) => {
          const label = labels[column];
          if (label && cell.length >= 4 && MAY_HOLD_SECRET.test(cell)) {
            secrets.push(...inEntry(scan(label + cell), label, cellStart));
          }
          cellStart += cell.length + 1;
        });
      }
      return secrets;
    },
  };
}

function labelOfHeading(cell: string): string | undefined {
  const heading = cell.trim();
  return heading.length <= LONGEST_HEADING && SECRET_HEADING.test(heading) ? `${heading}: ` : undefined;
}

function inEntry(secrets: Secret[], label: string, entryStart: number): Secret[] {
  const shift = entryStart - label.length;
  return secrets
    .filter(({ start }) => start >= label.length)
    .map(({ kind, start, end }) => ({ kind, start: start + shift, end: end + shift }));
}

/** Design tokens are not the secret kind. */
const LIST_HEAD = /(?<!(?:[Dd]esign|[Cc]olou?r|[Mm]ax) tokens)[:：*]{0,3}(?:\r?\n){1,2}/y;
/** An item that ends in a single value: "- router: …". So it is never the heading of another list. */
const LIST_ITEM = /([ \t]{0,8}[-*] )([^\n:：]{1,40}[:：][* ]{0,3}\S{6,200})(?<!words|keys|tokens|[:：*])(?:\r?\n|$)/iy;

const list: Detector = {
  cues: ["passwords", "api keys", "tokens"],
  find(text, _start, end, scan) {
    const label = "secret for ";
    const secrets: Secret[] = [];
    const head = matchAt(LIST_HEAD, text, end);
    for (let item = head && matchAt(LIST_ITEM, text, endOf(head)); item; item = matchAt(LIST_ITEM, text, endOf(item))) {
      const [, marker = "", entry] = item;
      secrets.push(...inEntry(scan(label + entry), label, item.index + marker.length));
    }
    return secrets;
  },
};

export const headings: Detector[] = [table(MARKDOWN), table(CSV), list];
