import { execSync } from "node:child_process";

/** Commands and hooks are tested as they are shipped: bundled. Set SKIP_BUILD=1 to use the bundle that is there. */
export default function setup() {
  if (!process.env.SKIP_BUILD) execSync("npm run --silent build", { stdio: "inherit" });
}
