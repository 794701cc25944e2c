// Preloaded, this makes Node see the disk as macOS does: a name opens its file in any case and Unicode form.
// It has no hard links either, like exFAT.
const fs = require("node:fs");
const { basename, dirname, join, resolve } = require("node:path");

const { existsSync, readdirSync } = fs;
const folded = (name) => name.normalize().toLowerCase();

function stored(path) {
  if (typeof path !== "string" || existsSync(path)) return path;
  const [parent, name] = [stored(dirname(resolve(path))), basename(resolve(path))];
  const names = existsSync(`${parent}/`) ? readdirSync(parent) : [];
  return join(parent, names.find((each) => folded(each) === folded(name)) ?? name);
}

const { native } = fs.realpathSync;
for (const name of ["exists", "stat", "lstat", "open", "readFile", "writeFile", "readdir", "mkdir", "rm", "rmdir"]) {
  const original = fs[`${name}Sync`];
  fs[`${name}Sync`] = (path, ...rest) => original(stored(path), ...rest);
}
fs.realpathSync.native = (path) => native(stored(path));

const { renameSync } = fs;
fs.renameSync = (from, to) => renameSync(stored(from), stored(to));
fs.linkSync = () => {
  throw Object.assign(new Error("EPERM: operation not permitted"), { code: "EPERM" });
};
