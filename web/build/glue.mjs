// Trims the script that joins Pyodide's WebAssembly to the browser. A worker loads it from a data: address, which takes
// time in proportion to its length, and most of it is there only for compiled packages, which the lab never loads.

import { readFileSync } from "node:fs";

const WEBGL = "emscripten_gl"; // The WebAssembly only takes these functions' addresses. A worker has no canvas for them.

const read = (name) => readFileSync(`node_modules/pyodide/${name}`);

function replace(code, pattern, change) {
  const changed = code.replace(pattern, change);
  if (changed === code) throw new Error(`Pyodide's script has changed: nothing was trimmed by ${pattern}`);
  return changed;
}

/** Each of the WebAssembly's exports is copied to a variable and to `Module`. Few are named anywhere else. */
function withoutUnusedExports(code, loader) {
  const uses = new Map();
  for (const [name] of (code + loader).matchAll(/[\w$]+/g)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const copy = /(?<=[;{])(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;/g;
  return replace(code, copy, (whole, name) => (uses.get(name) > 3 ? whole : "")); // Declared once, and twice here.
}

/** Stop offering functions that the WebAssembly does not import, so that the minifier can drop them. */
function withoutUnusedImports(code, loader) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(read("pyodide.asm.wasm")));
  const wanted = new Set(imports.map(({ name }) => name).filter((name) => !name.startsWith(WEBGL)));
  const properties = new Set((code + loader).match(/(?<=\.)\w+/g));
  const unused = new Set();
  const offered = replace(code, /(?<=var wasmImports=\{)[^}]+/, (entries) => {
    const isUsed = (entry) => {
      const [name, variable = name] = entry.split(":");
      if (!wanted.has(name) && !properties.has(variable)) unused.add(variable);
      return !unused.has(variable);
    };
    return entries.split(",").filter(isUsed).join();
  });
  const mention = /(?<=[;}])(?:(\w+)\.sig="\w+"|Module\["(\w+)"\]=\2);/g;
  return replace(offered, mention, (whole, signed, shared) => (unused.has(signed ?? shared) ? "" : whole));
}

/** Give an address only to what the WebAssembly asks for, not to all that it exports. WebGL's addresses are null. */
function withoutUnusedAddresses(code) {
  return replace(replace(code, "updateGOT(origExports);", ""), "if(!value&&!entry.required)", "if(!value)");
}

/** A direct eval could reach any variable, so the minifier would keep them all. The page's policy forbids eval anyway. */
const withoutDirectEval = (code) => replace(code, /(?<![\w.$])eval\(/g, "globalThis.eval(");

export const trimmedGlue = {
  name: "trimmed-glue",
  enforce: "pre",
  transform(code, id) {
    if (!id.endsWith("pyodide.asm.mjs")) return null;
    const loader = read("pyodide.mjs").toString();
    const steps = [withoutUnusedExports, withoutUnusedImports, withoutUnusedAddresses, withoutDirectEval];
    return steps.reduce((trimmed, step) => step(trimmed, loader), code);
  },
};
