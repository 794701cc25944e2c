/** A seeded source of choices, so that a failing case can be run again. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: (items) => items[below(items.length)],
    times: (count, make) => Array.from({ length: count }, (_, index) => make(index)),
  };
}

/** A well-formed GitHub token, made at run time so that no file holds one. */
export function token(seed = 1) {
  const { pick, times } = seeded(seed);
  return ["ghp", times(36, () => pick("ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789")).join("")].join(
    "_",
  );
}
