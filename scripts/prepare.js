// A global install from a git URL, which is how pre-commit installs a hook, runs this without the dev dependencies.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: "inherit", env: { ...process.env, npm_config_global: "false" } });

if (!existsSync("node_modules/esbuild")) run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
run("npm run build");
run("husky");
