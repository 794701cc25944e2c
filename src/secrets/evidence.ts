/** How closely the words between a label and a value tie the two together. */
import { LABELS } from "./languages/language.js";
import { has, type Word } from "./note.js";
import type { Term } from "./terms.js";

export const Tie = {
  /** The value belongs to another word: "the password policy is …", "the password for …". */
  None: 0,
  /** The sentence has moved on: "the password is on the sticker: …". */
  Far: 1,
  /** "The password that Ana chose, …" */
  Near: 2,
  /** The link may just be left out: "PIN for the debit card …". */
  Implied: 3,
  /** "If it asks for a password, type …" */
  Used: 4,
  /** A link, but after a word that may have changed the subject: "password admin: …". */
  Linked: 5,
  /** "password …" */
  Beside: 6,
  /** "password: …", "the password for the router is …" */
  Assigned: 7,
} as const;

const NOUNS = LABELS.filter((label) => label !== "phrase");

/** Follows a sentence from a label, term by term. */
export class Evidence {
  /** The tie of a value that comes next. */
  tie: number = Tie.Beside;
  /** The tie that a link would give. */
  private best: number = Tie.Assigned;
  /** A phrase such as "for the order service" leaves the label the subject, until the label has had its verb. */
  private isInAside = false;
  private hasVerb = false;
  /** Another noun has taken the rest of the clause. */
  private isTaken = false;
  /** After one secret, the line stays on the subject. */
  private isConfirmed = false;
  /** An unknown word came straight after the label. */
  private isCompound = false;
  private outside: Evidence | undefined;

  /** `changes` are the verbs of change that came before. */
  constructor(
    private readonly label: Word,
    private changes: Word[],
  ) {}

  private copy(): Evidence {
    return Object.assign(new Evidence(this.label, this.changes), this, { outside: undefined });
  }

  /** The evidence for an entry under a heading that ends here. */
  forEntry(): Evidence {
    const evidence = this.copy();
    if (evidence.best < Tie.Beside) evidence.weaken(Tie.Near, Tie.Near);
    evidence.link();
    evidence.hasVerb = false;
    return evidence;
  }

  /** More may follow a secret: "…, or else …", "… (before that: …)". */
  confirm(): void {
    [this.tie, this.best, this.outside] = [has(this.label, "recovery") ? Tie.Used : Tie.Near, Tie.Linked, undefined];
    this.isConfirmed = this.hasVerb = true;
    this.isInAside = this.isTaken = false;
  }

  read(term: Term): void {
    if (has(term, "link")) this.link(term);
    else if (has(term, "to") && this.followsChange(term)) {
      this.best = Tie.Assigned;
      this.link();
    } else if (has(term, "change")) {
      this.changes = term.word ? [term.word] : [];
      this.weaken(Tie.Near, Tie.Linked);
    } else if (has(term, "filler") || (has(term, "lock") && has(this.label, "code") && this.tie === Tie.Beside)) return;
    else if (has(term, "use", "and")) this.weaken(has(term, "use") || this.isConfirmed ? Tie.Used : Tie.Near);
    else if (has(term, "aside", "to")) this.openAside();
    else if (has(term, "topic", "owner", ...NOUNS)) {
      this.isTaken ||= !this.isInAside && (this.hasVerb || this.tie === Tie.Used || has(term, "topic"));
      this.weaken(has(term, "topic", "owner") ? Tie.None : Tie.Used, Tie.Linked);
    } else if (has(term, "open")) {
      this.outside = this.copy();
      this.isInAside = true;
    } else if (has(term, "close")) Object.assign(this, this.outside);
    else if (has(term, "pause", "stop")) this.endClause(term);
    else if (has(term, "question")) this.awaitAnswer();
    else this.passOver(term);
  }

  /** The Spanish "a" means "to" after a Spanish verb, but not after an English one. */
  private followsChange({ word }: Term): boolean {
    const languages = word?.languages.filter((_, at) => word.roles[at] === "to") ?? [];
    return this.changes.some((verb) => !has(word, "filler") || verb.languages.some((each) => languages.includes(each)));
  }

  private passOver({ text, isQuoted }: Term): void {
    // A name straight after the label says whose it is.
    const isTerse = this.label.languages.some((language) => language.isTerse);
    this.isInAside ||= this.tie === Tie.Beside && (isTerse || /^[A-Z]/.test(text));
    this.isCompound ||= this.tie === Tie.Beside && !this.isInAside;
    const tie = !this.isInAside ? Tie.Near : isTerse && this.tie === Tie.None ? Tie.Used : Tie.Implied;
    // Once a label has been given a value, what follows is about something else.
    const isGiven = this.tie === Tie.Assigned && (isQuoted || /^[$<{[%(]/.test(text));
    this.weaken(tie, isGiven ? Tie.Far : Tie.Linked);
  }

  private weaken(tie: number, best: number = this.best): void {
    if (!this.isInAside && !this.isConfirmed) this.best = Math.min(this.best, best);
    this.tie = this.isTaken ? Tie.None : Math.min(tie, this.best);
  }

  private link(term?: Term): void {
    if (this.isCompound && term?.word?.languages.every(({ isHeadLast }) => isHeadLast)) this.weaken(Tie.Near, Tie.Near);
    this.isInAside = this.isCompound = false;
    this.hasVerb = true;
    this.weaken(this.best);
  }

  private openAside(): void {
    this.weaken(Tie.None, this.hasVerb ? Tie.Far : this.best);
    this.isInAside = true;
  }

  /** "What is the wifi password? …" */
  private awaitAnswer(): void {
    this.tie = this.best = this.isTaken ? Tie.Far : Tie.Beside;
    this.isInAside = this.isCompound = false;
  }

  private endClause(sign: Term): void {
    if (sign.text !== ",") this.changes = [];
    const isOnSubject = (this.best === Tie.Assigned || this.isConfirmed) && !this.isTaken;
    this.isInAside = this.isTaken = this.isCompound = false;
    this.hasVerb ||= this.tie !== Tie.Beside;
    this.weaken(isOnSubject ? Tie.Used : Tie.Near, has(sign, "stop") ? Tie.Far : Tie.Linked);
  }
}

/** The tie of a value to a later label, by the term before the value and those between: "… is the wifi password". */
export function tieBackwards(previous: Term | undefined, between: Term[]): number {
  if (has(previous, "topic", "owner", "aside") || between.some((term) => has(term, "stop", "question")))
    return Tie.None;
  // A pipe in a command or a template: a table's row would have opened with one.
  if (!previous && between[0]?.text === "|") return Tie.None;
  const [link, ...rest] = between.filter((term) => !has(term, "filler") && term.text !== "，");
  const isPlain = !rest.some((term) => has(term, "aside", "to", "use", "link", "pause", "close"));
  if (link?.text === "—" ? rest.length < 2 : isPlain && link?.word && has(link, "link")) return Tie.Linked;
  const isNear = between.length < 2 || has(previous, "use", "and") || (isPlain && has(link, "link", "open"));
  return isNear ? Tie.Near : Tie.Far;
}
