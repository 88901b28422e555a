// Runs a script in the lab's own Python, which is the only one that can make bytecode for the lab.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

/** The script reads the inputs, each a copy of a file here, and writes /output. */
export async function runInPyodide(script, inputs) {
  const python = await loadPyodide();
  for (const [path, file] of Object.entries(inputs)) python.FS.writeFile(path, readFileSync(file));
  python.runPython(readFileSync(script, "utf8"));
  return python.FS.readFile("/output");
}
