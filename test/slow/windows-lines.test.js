// The lines that are printed on Windows, run with real git. So Node is the one for Linux, and only calls itself Windows.
import { describe, expect, test } from "vitest";
import { BIN, folder, guarded, HEALTHY, limits, note, repository } from "../support/folder.js";
import { SHELLS } from "./support/windows.js";

const AS_WINDOWS = "data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})";
const NAMES = [
  "a b",
  "it's",
  "it’s $HOME",
  "$a's",
  "R&D; (x)",
  "-a.b",
  "--all",
  "@x",
  "a,b",
  "#1",
  "{a}",
  "[a]",
  "`a`",
  "100%!",
  "thé 茶",
  "“a's”",
];

describe.each(Object.keys(SHELLS))("in %s", (shell) => {
  function run(line) {
    const [program, args, env] = SHELLS[shell](line);
    const { status, stdout, output } = folder().run(program, args, { env });
    expect(status, `${line}\n${output}`).toBe(0);
    return stdout;
  }

  function printed(memory, ...args) {
    const env = { MSYSTEM: shell === "bash" ? "MINGW64" : "" };
    return memory.run(process.execPath, ["--import", AS_WINDOWS, BIN, ...args], { env }).stdout;
  }

  function awkward(files) {
    const home = folder();
    home.git("clone", "-q", repository(files).dir, "Zoë O'Neil & $on");
    return home.at("Zoë O'Neil & $on");
  }

  test("a reminder's line commits files of any name", () => {
    const memory = awkward(HEALTHY);
    for (const names of [NAMES.slice(0, 8), NAMES.slice(8), NAMES.map((name) => `${name} ${"x".repeat(40)}`)]) {
      memory.write(Object.fromEntries(names.map((name) => [`${name}.md`, note("a")])));
      run(/^git -C .* commit .*/m.exec(printed(memory, "remind"))[0]);
      expect(memory.git("status", "--porcelain")).toBe("");
    }
  });

  test("a reminder's line brings lost text back", () => {
    const memory = awkward({ ...HEALTHY, "-it's $5.md": HEALTHY["human.md"] });
    printed(memory, "remind");
    memory.write({ "-it's $5.md": note("human", "Likes tea.") });
    run(/^.* restore .*--from.*/m.exec(printed(memory, "remind"))[0]);
    expect(memory.read("-it's $5.md")).toContain("two cats");
  });

  test("a reminder's line merges the remote", () => {
    const remote = repository();
    const memory = folder();
    memory.git("clone", "-q", remote.dir, ".");
    remote.force({ "a.md": note("a") });
    memory.force({ "b.md": note("b") }).git("fetch", "-q");
    run(/^git -C .* merge .*/m.exec(printed(memory, "remind"))[0]);
    expect(memory.has("a.md")).toBe(true);
  });

  test("the lines of migrate get its settings past the hook", () => {
    const v1 = (body) => `---\ndescription: About me\n---\n${body}\n`;
    const memory = guarded({
      "system/persona.md": v1("Careful."),
      ...limits({ readOnlyFiles: ["system/persona.md"] }),
    });
    const lines = printed(memory, "migrate").match(/git -C .*/g);
    expect(lines.join()).toContain(shell === "bash" ? "; LETTA_" : "; $env:LETTA_");
    for (const line of lines) run(line);
    expect(memory.git("status", "--porcelain")).toBe("");
  });
});
