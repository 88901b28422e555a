// Compiles a zip of mazepup's sources for the lab: node build/bytecode.mjs SOURCES.zip BYTECODE.zip

import { writeFileSync } from "node:fs";
import { runInPyodide } from "./pyodide.mjs";

const [sources, bytecode] = process.argv.slice(2);
writeFileSync(bytecode, await runInPyodide("build/bytecode.py", { "/input.zip": sources }));
