import { BIN, folder } from "./folder.js";

/** Runs a command in which the nth call that changes the disk kills the process, or fails as on a full disk. */
export const interrupted = (place, nth, how, ...args) => {
  const preload = folder({
    "fail.cjs": `const fs = require("fs"); let calls = 0;
        for (const name of ["writeFileSync", "renameSync", "linkSync", "rmSync", "unlinkSync", "chmodSync"]) {
          const real = fs[name];
          fs[name] = (...args) => {
            if (++calls !== ${nth}) return real(...args);
            if (name === "writeFileSync") real(args[0], args[1].slice(0, 3));
            if (${how === "kill"}) process.kill(process.pid, "SIGKILL");
            // A link that fails is tried again as a rename, which a full disk refuses too.
            if (name === "linkSync") calls--;
            throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
          };
        }
        require("module").syncBuiltinESMExports();`,
  });
  return place.run(process.execPath, ["-r", preload.path("fail.cjs"), BIN, ...args]);
};
