/** The words that announce a secret. `forms.ts` says what may follow each. */
export const LABELS = [
  "password",
  "pass", // a password, by a word that has other meanings too
  "answer", // a password that is an ordinary word
  "secret", // a password or a token; or the name of one
  "key", // a token
  "login", // an account: a user and a password may follow
  "pin",
  "code", // a PIN, if a lock is near
  "lock",
  "recovery", // recovery codes and licence keys
  "seed",
  "phrase", // a seed phrase, by a word that has other meanings too
  "card",
  "cvv",
  "identity",
] as const;
export type Label = (typeof LABELS)[number];

/** The words that tie a value to a label, or part them. `evidence.ts` weighs them. */
type Clue =
  | "link" // gives the label its value: "is"
  | "change" // "reset"; it makes a link of `to`
  | "to"
  | "use" // "type", "with"
  | "and"
  | "filler" // changes nothing: "now", "the"
  | "aside" // opens a phrase about something else: "for", "in", "that"
  | "owner" // has both a name and a secret: "server"
  | "topic" // has a value that is no secret: "commit", "policy"
  | "asks" // asks for something other than the value: "who", "where"
  | "unit" // follows a value that is a quantity or a place: "times"
  | "public" // makes a key harmless
  | "catalogue" // has a code or a number that only identifies it: "product", "postal"
  | "index" // makes a key one that only looks something up: "cache"
  | "unrelated"; // holds a label, and means something else: "boarding pass"

/** Punctuation, which is the same in every language. */
export type Sign = "link" | "and" | "pause" | "stop" | "question" | "open" | "close";

export type Role = Label | Clue | Sign;

export interface Language {
  /** The characters, as a pattern's class, without which a text is not in this language. Latin needs none. */
  script?: string;
  /**
   * In lower case, with spaces between. `_` joins a phrase, and matches a space, `_`, `-`, `'` or nothing. A final `*`
   * allows any ending, and a first `*` lets the word end a compound. The longest match wins.
   */
  words: Partial<Record<Role, string>>;
  /** Of two nouns in a row, the second is the subject: "the password screen is …". */
  isHeadLast?: boolean;
  /** It needs neither preposition nor link: "password server: …", "password for mail …". */
  isTerse?: boolean;
  /** How words end that are a remark about a password, and not the password: "expired". */
  remark?: RegExp;
}
