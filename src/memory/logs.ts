import type { Memory } from "./memory.js";

const LOG_PATH =
  /(?<!\d)20\d\d(?:-[01]\d|_?[01]\d_?[0-3]\d)(?!\d)|(?<![a-z])(?:archiv\w*|backups?|(?:change)?logs?|sessions?|transcripts?)(?![a-z])/i;

/** Whether a note records how things were. It may repeat itself, and speak of what is gone. */
export const isLog = ({ layout }: Memory, path: string): boolean =>
  LOG_PATH.test(path) || !!layout.isAppendOnly?.(path);
