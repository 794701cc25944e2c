/** In a table the label is the column's heading, far from the value. Each cell is scanned as "heading: cell". */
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
/** A cell without a digit, a sign or a capital inside a word holds nothing that a heading alone could name. */
const MAY_HOLD_SECRET = /[\d!@#$%^&*-]|[a-z][A-Z]/;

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
            secrets.push(...inCell(scan(label + cell), label, cellStart));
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

function inCell(secrets: Secret[], label: string, cellStart: number): Secret[] {
  const shift = cellStart - label.length;
  return secrets
    .filter(({ start }) => start >= label.length)
    .map(({ kind, start, end }) => ({ kind, start: start + shift, end: end + shift }));
}

export const tables: Detector[] = [table(MARKDOWN), table(CSV)];
