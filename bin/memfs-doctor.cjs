#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader would add a third to a reminder's time.
require("../dist/runtime/start.cjs");
