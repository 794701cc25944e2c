import { Tie } from "../evidence.js";
import type { Label } from "../languages/language.js";
import { either } from "../patterns.js";
import { MAY_HOLD_TOKEN } from "../tokens.js";
import type { Form } from "./form.js";
import { groupsOfFour, recoveryCode, seedPhrase, token } from "./keys.js";
import { card, cardCode, digits, enteredCode, identity, lockCode, pin } from "./numbers.js";
import { anyPassword, loginPassword, loosePassword, networkKey, PAIRS, passphrase, shortSecret } from "./passwords.js";

const NUMBER = /\d[ A-C-]?\d[ A-C-]?\d/;
const CHOSEN = /[a-zß-ӿ]{3}\S?\d\d|\w[!@#$%^&*?]\w|\d[!@#$%^&]|[a-z][A-Z][a-z]+[A-Z]|[a-z](?:-[a-z]+){3}|\D\d[a-z]{3}/;
const MIXED = new RegExp(either(CHOSEN, MAY_HOLD_TOKEN));
const KEY = new RegExp(either(MAY_HOLD_TOKEN, /\b(?:\w{4} ){5}|[Ww](?:i-?[Ff]i|LAN|PA)|SSID/));

/** The forms of each label, after a hint: most labels have nothing like them nearby, and need no closer reading. */
export const FORMS: Record<Label, [hint: RegExp, ...Form[]]> = {
  password: [/[!-~]{3}|\d/, groupsOfFour, ...PAIRS, passphrase, anyPassword, token, digits(Tie.Beside), enteredCode],
  pass: [MIXED, ...PAIRS, loosePassword, token],
  secret: [new RegExp(either(KEY, CHOSEN)), groupsOfFour, ...PAIRS, shortSecret, token],
  key: [KEY, groupsOfFour, token, networkKey],
  login: [MIXED, ...PAIRS, loginPassword],
  pin: [NUMBER, pin, enteredCode],
  code: [NUMBER, lockCode],
  lock: [NUMBER, enteredCode],
  recovery: [/\w{4}/, recoveryCode],
  seed: [/(?:\b[a-z]{3,8},? ){4}|^[a-z]+\s*$/, seedPhrase],
  card: [NUMBER, card],
  cvv: [NUMBER, cardCode],
  identity: [NUMBER, identity],
};
