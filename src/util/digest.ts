import { crypto, zlib } from "./lazy.js";

/** Below this size, our own loop is done before zlib has loaded. */
const LONG = 20_000;

function halvesOfShort(text: string): number[] {
  let [low, high] = [0x811c9dc5, 0x9e3779b1];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x85ebca6b);
  }
  return [low, high];
}

function halvesOfLong(bytes: Buffer): number[] {
  const middle = bytes.length >> 1;
  return [bytes.subarray(0, middle), bytes.subarray(middle)].map((half) => zlib().crc32(half));
}

/** Sixteen hex digits. Loading `node:crypto` would cost more than all our hashing, and none must resist an attacker. */
export function digest(data: string | Buffer): string {
  const halves =
    data.length < LONG
      ? halvesOfShort(data.toString("latin1"))
      : halvesOfLong(typeof data === "string" ? Buffer.from(data) : data);
  return halves.map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** The id that git gives these bytes. */
export const blobId = (bytes: Buffer, algorithm = "sha1"): string =>
  crypto().createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
