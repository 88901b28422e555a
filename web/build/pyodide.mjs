// Runs a script in the lab's own Python, which is the only one that can make bytecode for the lab.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

/** The script reads the inputs, each a copy of a file here, and writes /output. */
export async function runInPyodide(script, inputs) {
  // Bytecode then notes each step's line but not its columns, which the lab never shows. That saves a megabyte.
  const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  for (const [path, file] of Object.entries(inputs)) python.FS.writeFile(path, readFileSync(file));
  python.runPython(readFileSync(script, "utf8"));
  return python.FS.readFile("/output");
}
