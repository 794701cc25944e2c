/** Sixteen hex digits. Loading `node:crypto` would cost more than all our hashing, and none must resist an attacker. */
export function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b1];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x85ebca6b);
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
