export interface Secret {
  /** What it is, as a noun phrase for a message: "GitHub token", "password". */
  kind: string;
  /** The secret value itself, in UTF-16 offsets; `end` is exclusive. */
  start: number;
  end: number;
}

/** The credentials in a text, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(/\bgh[pousr]_[A-Za-z0-9]{36}\b/g)].map(({ index, 0: value }) => ({
    kind: "GitHub token",
    start: index,
    end: index + value.length,
  }));
}
