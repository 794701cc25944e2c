import { describe, expect, test, vi } from "vitest";
import { findSecrets } from "../../src/secrets/scan.js";
import { vendors } from "../../src/secrets/vendors.js";
import { splice } from "../../src/util/text.js";
import { NOT_SECRETS, SECRETS } from "./cases.js";
import { fakes } from "./fakes.js";
import { PROSE } from "./prose.js";
import { KNOWN_FAILURES, SCORED } from "./scored.js";
import { RECALLED, RECORDED } from "./vendor-formats.js";

const SEEDS = [1, 2, 3];

const valuesIn = (text, path) => findSecrets(text, path).map(({ start, end }) => text.slice(start, end));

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

describe.each(Object.entries(SCORED))("%s", (_, templates) => {
  test.each(templates)("%j", (template) => {
    for (const seed of SEEDS) {
      for (const lineBreak of ["\n", "\r\n"]) {
        const { path, text, secrets } = fakes(seed).fill(template, lineBreak);
        expect(valuesIn(text, path)).toEqual(secrets);
      }
    }
  });
});

test("the quick test for a label changes no verdict", async () => {
  vi.resetModules();
  const { FORMS } = await import("../../src/secrets/forms.js");
  // A form with no trace has every label read closely, and this one accepts nothing.
  for (const label of Object.keys(FORMS)) FORMS[label] = [...FORMS[label], { needs: Number.POSITIVE_INFINITY }];
  const { findSecrets: readClosely } = await import("../../src/secrets/scan.js");
  const templates = [...Object.values({ ...SECRETS, ...NOT_SECRETS, ...PROSE, ...SCORED }).flat(), ...KNOWN_FAILURES];
  const kinds = [...new Set(templates.join().match(/(?<=⟦)\w+/g))];
  for (const [index, template] of templates.entries()) {
    for (const step of [0, 1, 2, 3]) {
      // Each place gets values of other kinds too, and the start of another case after it.
      const mixed = template.replace(/(?<=[⟦‹])\w+/g, (own) =>
        step ? kinds[(index * 7 + step * 13) % kinds.length] : own,
      );
      const { path, text } = fakes(index + step).fill(
        step < 3 ? mixed : `${mixed} ${templates[(index * 31) % templates.length]}`,
      );
      expect(findSecrets(text, path), text).toEqual(readClosely(text, path));
    }
  }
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
  const formats = [...RECORDED, ...RECALLED];

  test.each(formats)("%s %s", (vendor, pattern) => {
    for (const seed of SEEDS) {
      const token = fakes(seed * 7919).like(pattern);
      const secret = { kind: expect.stringContaining(vendor), start: 4, end: 4 + token.length, certain: true };
      for (const path of ["note.md", "data.json", ...(vendor === "Web" ? [] : ["dist/app.min.js"])])
        expect(findSecrets(`Try ${token}, then report.`, path)).toEqual([secret]);
    }
  });

  test("every kind of token has a format above", () => {
    const tested = formats.map(([, pattern]) => findSecrets(fakes(7919).like(pattern))[0].kind);
    expect(
      vendors()
        .map(([kind]) => kind)
        .filter((kind) => !tested.includes(kind)),
    ).toEqual([]);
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
  test("a dictionary that opens with a label", () => {
    expect(findSecrets(`password\n${"sunshine\numbrella7\nwallet\n".repeat(5000)}`, "words.txt")).toEqual([]);
  });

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
