// Windows as far as Linux can have it: Node for Windows under Wine, and PowerShell for Linux. Both come from
// conda-forge, once, into the system's temporary folder.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Folder, folder, PROJECT } from "../../support/folder.js";

const CACHE = join(tmpdir(), "memfs-doctor-windows");
const PREFIX = join(CACHE, "wine");
const DRIVE = join(PREFIX, "drive_c");
const WINE = { WINEPREFIX: PREFIX, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=", LC_ALL: "C.UTF-8" };

export const NODE = "C:\\Program Files\\nodejs\\node.exe";
export const PACKAGE = "C:\\Program Files\\memfs-doctor";

/** The path that Windows has for a place on its drive. */
export const onDrive = (path) => `C:${path.slice(DRIVE.length).replaceAll("/", "\\")}`;
export const onLinux = (path) => join(DRIVE, path.slice(2).replaceAll("\\", "/"));

function requireProgram(name, source) {
  if (spawnSync(name, ["--version"]).error) throw new Error(`These tests need ${name} on PATH. ${source}`);
}

function fromConda(name, file, ...options) {
  const prefix = join(CACHE, name);
  if (existsSync(join(prefix, file))) return join(prefix, file);
  requireProgram("micromamba", `It installs ${name} from conda-forge.`);
  execFileSync("micromamba", ["create", "-yq", "-p", prefix, "--override-channels", "-c", "conda-forge", ...options]);
  return join(prefix, file);
}

/** How to give a line to each shell that Windows users have. `before` runs first, in PowerShell. */
export const SHELLS = {
  PowerShell: (line, before = "") => [
    fromConda("powershell", "bin/pwsh", "powershell"),
    ["-NoProfile", "-NonInteractive", "-Command", before + line],
    { DOTNET_ROOT: join(CACHE, "powershell/lib/dotnet"), POWERSHELL_TELEMETRY_OPTOUT: "1" },
  ],
  bash: (line) => ["bash", ["-c", line], {}],
};

const wine = (program, ...args) => spawnSync(program, args, { env: { ...process.env, ...WINE }, stdio: "ignore" });

/** Installs Node and our package where their installers would. Returns what stops Wine again. */
export function startWindows() {
  requireProgram("wine", "On Debian, run: apt-get install wine wine64");
  const node = fromConda("node", "node.exe", "--platform", "win-64", "nodejs=22");
  if (!existsSync(onLinux(NODE))) {
    wine("wine", "winecfg", "-v", "win10");
    wine("wineserver", "--wait");
    cpSync(node, onLinux(NODE));
  }
  for (const path of [onLinux(PACKAGE), join(DRIVE, "homes")]) rmSync(path, { recursive: true, force: true });
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(PROJECT, part), join(onLinux(PACKAGE), part), { recursive: true });
  mkdirSync(join(DRIVE, "homes"));
  // Otherwise Wine boots again for each command.
  wine("wineserver", "--persistent=60");
  wine("wine", "cmd", "/c", "exit");
  return () => wine("wineserver", "--kill");
}

/** Under Wine, Node cannot use a pipe from Linux. So files carry the streams to a first Node, which starts the real one. */
const NODE_UNDER_WINE = `#!/bin/sh
export STREAMS="$(mktemp -d "$TEST_ROOT/streams-XXXXXX")"
cat >"$STREAMS/in"
cd "$START_IN" || exit
wine '${NODE}' C:/homes/relay.cjs "$@" </dev/null >"$STREAMS/out" 2>"$STREAMS/err"
status=$?
cat "$STREAMS/out"
cat "$STREAMS/err" >&2
exit $status
`;

const RELAY = `const fs = require("node:fs");
const { status, stdout, stderr } = require("node:child_process").spawnSync(process.execPath, process.argv.slice(2), {
  input: fs.readFileSync("Z:" + process.env.STREAMS + "/in"),
  env: { ...process.env, USERPROFILE: process.env.TEST_PROFILE },
});
fs.writeSync(1, stdout);
fs.writeSync(2, stderr);
process.exitCode = status ?? 1;
`;

/** A person's home on the drive, with a name that every shell needs quoted. There is no git. */
export function windowsUser(files = {}) {
  const homes = new Folder(join(DRIVE, "homes"));
  homes.write({ "relay.cjs": RELAY });
  const home = new Folder(join(mkdtempSync(homes.path("u")), "Zoë O'Neil & $on")).write({
    "My App/a.js": "",
    ...files,
  });
  // Both shells find `C:/Program Files/nodejs/node.exe` here: bash as a relative path, and PowerShell on a drive.
  const shims = folder({ "C:/Program Files/nodejs/node.exe": NODE_UNDER_WINE });
  symlinkSync("C:", shims.path("drive"));
  shims.env = { ...WINE, TEST_PROFILE: onDrive(home.dir), START_IN: home.path("My App") };

  const start = (program, args, options) => shims.run(shims.path(program.replaceAll("\\", "/")), args, options);
  return {
    home,
    project: onDrive(home.path("My App")),
    start,
    doctor: (...args) => start(NODE, [`${PACKAGE}\\bin\\memfs-doctor.cjs`, ...args]),
    inShell(shell, line, options) {
      const [program, args, env] = SHELLS[shell](line, "$null = New-PSDrive C FileSystem (Convert-Path drive); ");
      return shims.run(program, args, { env, ...options });
    },
  };
}
