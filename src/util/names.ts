import { isUtf8 } from "node:buffer";

// A file name is bytes. In one that is not UTF-8, each high byte becomes a lone surrogate, so that two such names
// never become one and the file can still be opened.
const ESCAPE = 0xdc00;

export const decodeName = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE + byte)).join("");

export const encodeName = (name: string): Buffer =>
  name.isWellFormed()
    ? Buffer.from(name)
    : Buffer.concat(
        Array.from(name, (each) => (each.isWellFormed() ? Buffer.from(each) : Buffer.of(each.charCodeAt(0) - ESCAPE))),
      );

export const diskPath = (dir: string, path: string): string | Buffer =>
  path.isWellFormed() ? `${dir}/${path}` : encodeName(`${dir}/${path}`);
