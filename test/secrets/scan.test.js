import { describe, expect, test } from "vitest";
import { findSecrets } from "../../src/secrets/scan.js";
import { UNPREFIXED, vendors } from "../../src/secrets/vendors.js";
import { splice } from "../../src/util/text.js";
import { NOT_SECRETS, SECRETS } from "./cases.js";
import { fakes } from "./fakes.js";
import { PROSE } from "./prose.js";

const SEEDS = [1, 2, 3];

const valuesIn = (text) => findSecrets(text).map(({ start, end }) => text.slice(start, end));

describe.each(Object.entries({ ...SECRETS, ...NOT_SECRETS, ...PROSE }))("%s", (_, templates) => {
  test.each(templates)("%j", (template) => {
    for (const seed of SEEDS) {
      for (const lineBreak of ["\n", "\r\n"]) {
        for (const note of [template, `# Notes\n\nLunch is at noon.\n\n${template}\n\nThat is all for today.\n`]) {
          const { text, secrets } = fakes(seed).fill(note, lineBreak);
          expect(valuesIn(text)).toEqual(secrets);
        }
      }
    }
  });
});

test.each(["********", "$DB_PASSWORD", "$KEY_2", "${API_KEY}"])(
  "a note is clean once its secrets read %s",
  (standIn) => {
    for (const template of Object.values({ ...SECRETS, ...PROSE }).flat()) {
      const { text } = fakes(1).fill(template);
      const cleaned = splice(
        text,
        findSecrets(text).map((secret) => ({ ...secret, text: standIn })),
      );
      expect(valuesIn(cleaned), cleaned).toEqual([]);
    }
  },
);

test("a few x by chance do not make a random password a placeholder", () => {
  const password = fakes(1).like("[jqz][2-9][jqz][2-9][A-Z][jqz][A-Z][2-9]{2}xxx[jqz]{2}");
  expect(valuesIn(`The staging database password is ${password}`)).toEqual([password]);
});

test.each([
  ["⟦github⟧", true],
  ["⟦pem⟧", true],
  ["API key: ⟦hex⟧", true],
  ["Seed phrase: ⟦seed⟧", true],
  ["Password: ⟦human⟧", false],
  ["PIN: ⟦pin⟧", false],
])("whether %s is a secret without its label", (template, certain) => {
  expect(findSecrets(fakes(1).fill(template).text)).toMatchObject([{ certain }]);
});

describe("vendor formats", () => {
  const formats = [
    ...vendors().flatMap(([kind, prefixes, body]) => prefixes.split(" ").map((prefix) => [kind, prefix, body])),
    ...UNPREFIXED.map(([kind, token]) => [kind, "", token.source.replace("(?![\\w-])", "")]),
  ];

  test.each(formats)("%s %s", (kind, prefix, body) => {
    const token = prefix + fakes(7).like(body);
    expect(findSecrets(`Try ${token}, then report.`)).toEqual([
      { kind, start: 4, end: 4 + token.length, certain: true },
    ]);
  });

  test("an AWS secret key is known by the id before it", () => {
    const { like, fill } = fakes(1);
    const id = like("AKIA[A-Z2-7]{16}");
    const { text, secrets } = fill(`${id} / ⟦aws⟧`);
    expect(valuesIn(text)).toEqual([id, ...secrets]);
  });
});

describe("a password with punctuation is matched whole", () => {
  const signs = [..."!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"];
  const places = [
    "The password is @.",
    "Password: **@**",
    "DB_PASSWORD=@",
    "| pw | @ |",
    "login: ana / @",
    "mysql -p@ db",
  ];

  test.each(places)("%s", (place) => {
    const { like } = fakes(1);
    const [head, tail] = [like("[A-Z][jqxz][2-9][A-Z][jqxz][2-9]"), like("[jqxz][A-Z][2-9][jqxz][A-Z]")];
    const [before, after] = place.split("@");
    const found = (password) => valuesIn(before + password + after);
    for (const sign of signs) {
      expect(found(head + sign + tail)).toEqual([head + sign + tail]);
      if (!".,;:".includes(sign)) expect(found(head + tail + sign)).toEqual([head + tail + sign]);
      // A leading sign may make it a path or a flag, which is not reported at all.
      expect([[], [sign + head + tail]]).toContainEqual(found(sign + head + tail));
    }
  });
});

describe("huge input", () => {
  test.each(["a", " ", "eyJ", "sk-", "://", "-----BEGIN", "password ", "密码", "| key |\n|--|\n"])("%j", (unit) => {
    expect(findSecrets(unit.repeat(200_000 / unit.length))).toEqual([]);
  });

  test.each(["password\n", "a,password,b1\n", "- password\n", "key a1b ", "密码1234"])(
    "labels do not read each other: %j",
    (unit) => {
      expect(findSecrets(unit.repeat(100_000 / unit.length))).toEqual([]);
    },
  );

  test("thousands of secrets come in order", () => {
    const { text, secrets } = fakes(1).fill("⟦github⟧ password: ⟦strong⟧\n".repeat(100));
    expect(valuesIn(text.repeat(50))).toEqual(Array(50).fill(secrets).flat());
  });
});

test.each([
  ["Контрольное слово в банке —", "Подорожник"],
  ["Паспорт: серия", "4[5-9]0[5-9] номер [5-9]0[5-9]{4}"],
  ["pass de la tele:", "tarde[2-9]lluvia"],
])("%s", (lead, pattern) => {
  const value = fakes(1).like(pattern);
  expect(valuesIn(`${lead} ${value}`)).toEqual([value]);
});
