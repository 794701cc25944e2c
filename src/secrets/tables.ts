/** In a table the label is the column's heading, far from the value. Each cell is scanned as "heading: cell". */
import type { Detector, Secret } from "./detector.js";
import { endOf, matchAt } from "./patterns.js";

const LONGEST_HEADING = 40;
const SECRET_HEADING = /pass|\bpwd?\b|secret|token|key|\bpin\b|code|cred|login|密[码碼钥]|口令|令牌/i;

/** Matches at the first rule of the line under the headings, and captures the headings. */
const RULE_LINE = /(?<=(?:^|\n)([^\n]{1,400})\n[ \t]{0,8}\|? ?:?-{1,200} ?:?)-\|?[ |:-]{0,800}\r?\n/y;
const ROW = /(?![ |:-]{3,800}\r?\n)[^\n|]{0,400}\|[^\n]{0,2000}(?:\n|$)/y;

function findInTable(text: string, at: number, scan: (text: string) => Secret[]): Secret[] {
  const rule = matchAt(RULE_LINE, text, at);
  if (!rule?.[1] || !SECRET_HEADING.test(rule[1])) return [];
  const headings = rule[1].split("|").map((cell) => cell.trim());
  const labels = headings.map((cell) =>
    cell.length <= LONGEST_HEADING && SECRET_HEADING.test(cell) ? `${cell}: ` : "",
  );

  const secrets: Secret[] = [];
  for (let row = matchAt(ROW, text, endOf(rule)); row; row = matchAt(ROW, text, endOf(row))) {
    let cellStart = row.index;
    for (const [column, cell] of row[0].split("|").entries()) {
      const label = labels[column];
      for (const { kind, start, end } of label && cell.length > 3 ? scan(label + cell) : []) {
        const shift = cellStart - (label?.length ?? 0);
        if (start + shift >= cellStart) secrets.push({ kind, start: start + shift, end: end + shift });
      }
      cellStart += cell.length + 1;
    }
  }
  return secrets;
}

export const tables: Detector = { cues: ["-|", "- |", "-:|", "-: |"], find: findInTable };
