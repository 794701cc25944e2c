import { limits, sized } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const core = (total) => ({
  base: {},
  files: { ...limits({ maxCoreMemoryCharacters: 1000 }), "MEMORY.md": "", "README.md": sized("a", total) },
});
const near = (path, size) => ({ bad: { [path]: "word\n".repeat(size) }, good: { [path]: "word\n" } });

ruleTester("core-pressure", {
  valid: { "79% of the cap": core(799) },
  invalid: {
    "80% of it": { ...core(800), findings: { "MEMORY.md:1": "80% of its cap: 800 of 1,000" } },
    "all of it": { ...core(1000), findings: { "MEMORY.md:1": "100% of its cap" } },
  },
  examples: {
    claude: near("MEMORY.md", 170),
    qwen: near("MEMORY.md", 170),
    openclaw: near("SOUL.md", 3500),
    codex: near("memory_summary.md", 1800),
    hermes: near("USER.md", 250),
  },
});
