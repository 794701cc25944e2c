import { Tie } from "../evidence.js";
import type { Label } from "../languages/language.js";
import type { Form } from "./form.js";
import * as hint from "./hints.js";
import { groupsOfFour, recoveryCode, seedPhrase, token } from "./keys.js";
import { card, cardCode, digits, enteredCode, identity, isEntered, isNearLock, lockCode, pin } from "./numbers.js";
import {
  anyPassword,
  loginPassword,
  loosePassword,
  networkKey,
  PAIRS,
  passphrase,
  shortSecret,
  word,
} from "./passwords.js";

const CODES = [digits(Tie.Beside), lockCode, enteredCode];

/** What may follow each label, after a hint that one of those forms is near. */
export const FORMS: Record<Label, [hint.Hint, Form[]]> = {
  password: [hint.anything, [groupsOfFour, ...PAIRS, passphrase, anyPassword, token, ...CODES]],
  pass: [hint.mixed, [...PAIRS, loosePassword, token]],
  answer: [() => true, [word, anyPassword, ...CODES]],
  secret: [hint.secret, [groupsOfFour, ...PAIRS, shortSecret, token]],
  key: [hint.key, [groupsOfFour, token, networkKey]],
  login: [hint.login, [...PAIRS, loginPassword]],
  pin: [hint.shortNumber(), [pin, enteredCode]],
  code: [hint.shortNumber(isNearLock), [lockCode]],
  lock: [hint.shortNumber(isEntered), [enteredCode]],
  recovery: [hint.word, [recoveryCode]],
  seed: [hint.words, [seedPhrase]],
  card: [hint.longNumber, [card]],
  cvv: [hint.number, [cardCode]],
  identity: [hint.number, [identity]],
};
