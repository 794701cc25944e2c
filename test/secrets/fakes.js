/** Fake secrets, made at run time from a seed so that no file holds one. */

const PRINTABLE = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
const WORDS = "anchor basket cactus dolphin engine forest garlic helmet island jungle kitten lemon marble napkin".split(
  " ",
);

/** A character class, an escape or a literal, then an optional count. */
const ATOM = /(\[[^\]]+\]|\\.|.)(?:\{(\d+)(?:,\d+)?\}|(\?))?/g;

function withCheckDigit(digits) {
  const doubled = [...digits].reverse().map((digit, index) => (index % 2 ? digit : digit * 2));
  const sum = [...doubled.join("")].reduce((total, digit) => total + Number(digit), 0);
  return digits + ((10 - (sum % 10)) % 10);
}

export function fakes(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];

  /** The shortest random text that matches a simple pattern. Of a group, it takes the first alternative. */
  const like = (source) =>
    source
      .replace(/\(\?:[^)]*\)\?/g, "")
      .replace(/\(\?:([^|)]*)[^)]*\)/g, "$1")
      .replace(ATOM, (_, atom, count = 1, optional) => {
        const expression = new RegExp(atom);
        const alphabet = atom.length === 1 ? [atom] : PRINTABLE.filter((character) => expression.test(character));
        return Array.from({ length: optional ? 0 : Number(count) }, () => pick(alphabet)).join("");
      });

  const words = (count) => {
    const first = below(WORDS.length);
    return Array.from({ length: count }, (_, index) => WORDS[(first + index * 3) % WORDS.length]);
  };
  const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
  const alnum = (length) => like(`[A-Za-z0-9]{${length - 3}}[A-Z][0-9][a-z]`);
  const encoded = (object) => Buffer.from(JSON.stringify(object)).toString("base64url");
  const jwt = (claims) => [encoded({ alg: "HS256" }), encoded(claims), alnum(43)].join(".");
  const keyLines = () => Array.from({ length: 4 }, () => like("[A-Za-z0-9+/]{64}"));
  const pem = (type, lineBreak) =>
    [`-----BEGIN ${type}-----`, ...keyLines(), like("[A-Za-z0-9]{6}=="), `-----END ${type}-----`].join(lineBreak);

  const makers = {
    strong: () => `${alnum(6)}${pick("!#%&")}${alnum(5)}`,
    human: () => `${capitalized(words(1)[0])}${like("[5-9]{2}")}!`,
    namelike: () => `${capitalized(words(1)[0])}${like("19[5-9]{2}")}`,
    weak: () => `${words(1)[0]}${like("[5-9]{2}")}`,
    tagged: () => `${capitalized(words(1)[0])}#${like("[5-9][0-4][0-9]{2}")}`,
    dotted: () => words(2).map(capitalized).join(pick(".-_")) + like("[5-9]{2}"),
    cyrillic: () => `${pick(["Клюква", "Ёлочка"])}${like("[5-9]{4}")}`,
    accented: () => `${pick(["Grünkohl", "Cigüeña", "Éclair"])}${like("[5-9]{2}")}!`,
    fullWidth: () => makers.weak().replace(/./g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0)),
    changeable: () => `ChangeAt_${makers.tagged()}`,
    longToken: () => alnum(300),
    numbered: () => makers.tagged().replace("#", ""),
    longPin: () => like("[5-9][0-4][0-9]{4}"),
    card: () => withCheckDigit(like("45[0-4][5-9][0-4][5-9][0-9]{9}")),
    spacedCard: () => makers.card().replace(/\d{4}(?!$)/g, "$& "),
    badCard: () => makers.card().replace(/\d$/, (digit) => (Number(digit) + 1) % 10),
    ssn: () => like("[2-6][0-9]{2}-[1-9]{2}-[1-9]{4}"),
    idNumber: () => like("[2-6][0-4][5-9][0-9]{8}"),
    dni: () => like("[2-6][0-4][5-9][0-9]{5}[A-Z]"),
    word: () => pick(["dolphin", "cactus", "lemon"]) + pick(["fish", "berry"]),
    camel: () => words(3).map(capitalized).join(""),
    hyphenated: () => words(4).join("-"),
    threeWords: () => words(3).join("-"),
    dottedWords: () => words(4).join("."),
    threeDotted: () => words(3).join("."),
    snakeWords: () => words(4).join("_"),
    titleWords: () => words(3).map(capitalized).join("-"),
    wordsAndNumber: () => [...words(3), like("[5-9][0-9]")].join(pick(".-")),
    lower: () => like("[jqz][bcfgkm][vwxz]{2}[kpt][jqv]k[2-9]"),
    digitGroups: () => Array.from({ length: 4 + below(2) }, () => like("[3-9][0-9]{3}")).join(pick(" -")),
    longDigits: () => like("[3-9][0-9]{19}"),
    name: () => capitalized(words(1)[0]),
    walletKey: () => like("0x[0-9a-f]{64}"),
    walletAddress: () => like("0x[0-9a-fA-F]{40}"),
    coin: () => like("[1-9A-HJ-NP-Za-km-z]{44}"),
    coinKey: () => like("[1-9A-HJ-NP-Za-km-z]{88}"),
    shortId: () => alnum(16),
    driveId: () => `1${alnum(32)}`,
    bitLocker: () => Array.from({ length: 8 }, () => like("[1-6][0-9]{5}")).join("-"),
    searchState: () => [encoded({ query: "lamp", page: 2 }), encoded({ sort: alnum(8) }), alnum(24)].join("."),
    hash: () => like("[0-9a-f]{64}"),
    colour: () => like("#[1-9][a-f][1-9][a-f][1-9][a-f]"),
    spaced: () => words(4).join(" "),
    seed: () => words(12).join(" "),
    numberedSeed: () => words(12).reduce((list, word, index) => `${list}\n${index + 1}. ${word}`),
    pin: () => like("[5-9][0-4][0-9]{2}"),
    keypad: () => `${makers.pin()}#`,
    underscored: () => `_${alnum(43)}`,
    cvv: () => like("[5-9][0-4][0-9]"),
    dial: () => like("[1-3][0-9]-[1-3][0-9]-[1-3][0-9]"),
    grouped: () => like("[a-z][0-9][a-z]{2}[0-9]-[0-9][a-z][0-9][a-z]{2}"),
    licence: () => Array.from({ length: 5 }, () => like("[A-Z][0-9][A-Z]{2}[0-9]")).join("-"),
    appPassword: () => Array.from({ length: 4 }, () => like("[jqxz][a-z][jqvz][a-z]")).join(" "),
    base32: () => like("[A-Z2-7]{32}"),
    alnum: () => alnum(32),
    base64: () => like("[A-Za-z0-9+]{43}="),
    aws: () => alnum(40),
    hex: () => like("[0-9a-f]{32}"),
    sha: () => like("[0-9a-f]{40}"),
    uuid: () => [8, 4, 4, 4, 12].map((length) => like(`[0-9a-f]{${length}}`)).join("-"),
    fingerprint: () => like("[0-9A-F]{40}"),
    feishuDocument: () => like(`[A-Z]${"[A-Z][0-9][A-Z][a-z][A-Z]".repeat(5)}[a-z]`),
    prefixed: () => `zorp_${alnum(36)}`,
    github: () => `ghp_${alnum(36)}`,
    basic: () => Buffer.from(`ana:${alnum(12)}`).toString("base64"),
    jwt: () => jwt({ sub: alnum(8) }),
    jwtOpening: () => jwt({ sub: alnum(8) }).slice(0, 44),
    anonJwt: () => jwt({ role: "anon" }),
    pem: () => pem("RSA PRIVATE KEY", "\n"),
    escapedPem: () => pem("PRIVATE KEY", "\\n"),
    indentedPem: () => pem("OPENSSH PRIVATE KEY", "\n    "),
    pgp: () => pem("PGP PRIVATE KEY BLOCK", "\n").replace("\n", "\nVersion: GnuPG v2\n\n"),
    publicPem: () => pem("PUBLIC KEY", "\n"),
    keyLines: () => keyLines().join("\n"),
  };

  /**
   * Fills each `⟦name⟧` with a fake secret, and each `‹name›` with a value of that shape that is not one. A template
   * that starts with `path»` is the text of that file.
   */
  const fill = (template, lineBreak = "\n") => {
    const secrets = [];
    const [, path, body] = /^(?:([\w./-]+)»)?(.*)/s.exec(template);
    const text = body.replaceAll("\n", lineBreak).replace(/([⟦‹])(\w+)[⟧›]/g, (_, bracket, name) => {
      const value = makers[name]().replaceAll("\n", lineBreak);
      if (bracket === "⟦") secrets.push(value);
      return value;
    });
    return { path, text, secrets };
  };

  return { like, fill };
}
