/** Secrets that a machine made, and that only their label tells from an id. */
import { Tie } from "../evidence.js";
import { lineBefore, raw, testAt } from "../patterns.js";
import { isTokenPlaceholder } from "../placeholders.js";
import { hasMixedCase, randomness } from "../randomness.js";
import { isAbridged, isOpaqueToken } from "../tokens.js";
import { type Form, whole } from "./form.js";

const ALNUM = "[A-Za-z0-9]";
const SCHEME = raw`(?:Basic|Bot|SSWS) |base64:|(?<=[Cc]ookie: )\w{1,30}=`;
/** OpenPGP shows a key's id as 16 or 40 capital digits, and people call that "the key". */
const KEY_ID = /^(?:\w+\/|0x)?[\dA-F]{16}(?:[\dA-F]{24})?$|^0x\w{8,16}\b/;
/** A field called just `key` indexes data, unless the record around it is about credentials. */
const DATA_KEY = /(?:^|["'{\n<]) *_?key["']?[:=] ?["']?$/;
/** In the address of a shared document or of an image that a page shows, it opens nothing else. */
const PUBLISHED =
  /(?:(?:docs|spreadsheets)\.google\.com\/|!\[[^\]]*\]\(|<img [^>]*src=)(?:\\\)|[^\s)])*[?&;](?:key|token)=$/;
const ABOUT_CREDENTIALS = /api|auth|secret|cred|provider|token|licen|crypt/i;

export const token: Form = {
  kind: "key or token",
  needs: Tie.Near,
  pattern: raw`(?:${SCHEME})?([\w+/~%-][\w+/~%.-]{14,4000}[\w+/~%-](?![\w+/~%-])(?:==?(?![\w/]))?)`,
  mayBePublic: true,
  accepts({ text, start, tie, note, label }) {
    if (!isOpaqueToken(text) || KEY_ID.test(text) || isAbridged(note.text, start, text)) return false;
    const record = note.text.slice(Math.max(0, start - 160), start);
    if (record.endsWith("=") && PUBLISHED.test(lineBefore(note.text, start, 500))) return false;
    if (text.length >= 20 && hasMixedCase(text) && /\d/.test(text) && !text.startsWith("0x")) return true;
    // Hexadecimal that is merely near a label is usually a commit or a checksum: "token refresh fix: …".
    if (tie < (text.length === 40 || !/[a-z]/.test(text) ? Tie.Used : Tie.Implied)) return false;
    if (tie === Tie.Linked && testAt(/ [a-z]+ [a-z]+:|(?<=— .{1,40}) [a-z]/y, note.text, label.end)) return false;
    return !DATA_KEY.test(record) || ABOUT_CREDENTIALS.test(record);
  },
};

/** An app password, or the seed of one-time passwords; but not a fingerprint. */
export const groupsOfFour: Form = {
  kind: "password",
  needs: Tie.Linked,
  pattern: whole(raw`${ALNUM}{4}(?:[ -]${ALNUM}{4}){3,7}`),
  mayBePublic: true,
  accepts: ({ text }) => randomness(text) >= 0.3 && !/xxxx|abcd|^[\da-f ]+$/i.test(text),
};

export const recoveryCode: Form = {
  kind: "recovery code or licence key",
  needs: Tie.Implied,
  pattern: whole(raw`${ALNUM}{4,8}(?:-${ALNUM}{4,8}){1,11}|\d{4} \d{4}|${ALNUM}{8,32}`),
  accepts: ({ text, tie }) =>
    (/[a-z]/i.test(text) ? randomness(text) >= (/\d.*-|-.*\d/.test(text) ? 0.25 : 0.4) : tie >= Tie.Used) &&
    !/xxxx|^(?:19|20)\d\d\D|^1234|^[a-z]+-\d+$/i.test(text) &&
    !isTokenPlaceholder(text),
};

/** The standard list of words has no articles, few prepositions and hardly any inflected forms. */
const WORD = raw`(?!(?:the|and|for|with|from|are|was|not|its|has|but|your)\b)[a-z]{3,8}\b`;
const NEXT = raw`(?:,? |,?\r?\n|,?\s{1,4}\d\d?[.)] )${WORD}`;

export const seedPhrase: Form = {
  kind: "recovery phrase",
  needs: Tie.Used,
  pattern: `(${WORD}(?:${NEXT}){11}(?:(?:${NEXT}){12}|(?:(?:,? ${WORD}){3}){0,3}))`,
  accepts: ({ text }) =>
    (text.match(/[^su]s\b|[^e]ed\b/g) ?? []).length < 3 && new Set(text.match(/[a-z]+/g)).size >= 9,
};
