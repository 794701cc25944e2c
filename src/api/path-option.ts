import { isAbsolute, posix, relative, sep } from "node:path";
import { DoctorError } from "../util/errors.js";
import { realPath } from "../util/real-path.js";

/** Whether a path is the note that `--path` names, or lies in the subfolder that it names. */
export function pathTest(dir: string, given = "."): (path: string) => boolean {
  if (given === "") throw new DoctorError("--path needs a path");
  const inFolder = isAbsolute(given) ? relative(dir, realPath(given)) : given;
  const wanted = posix.normalize(inFolder.replaceAll(sep, "/")).replace(/\/$/, "").normalize();
  return (path) => wanted === "." || `${path.normalize()}/`.startsWith(`${wanted}/`);
}
