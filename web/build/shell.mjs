// Builds everything in the lab that is not mazepup's Python, into the folder given: node build/shell.mjs FOLDER

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { trimmedGlue } from "./glue.mjs";
import { runInPyodide } from "./pyodide.mjs";

const folder = process.argv[2];
const write = (name, content) => writeFileSync(join(folder, name), content);
const writePacked = (name, content) => write(`${name}.gz`, gzipSync(content, { level: 9 }));
const text = (path) => readFileSync(path, "utf8");
const bundled = new Set(["@fontsource/atkinson-hyperlegible"]);

// A data: worker has no address, and Vite would copy the WebAssembly into the script wherever it saw one used.
const noOwnAddress = {
  name: "no-own-address",
  enforce: "pre",
  transform: (code) => code.replaceAll("import.meta.url", '"embedded://python/"'),
};

// js-aruco2 exports through a top-level `this`, which the bundler does not take for CommonJS.
const thisIsExports = {
  name: "this-is-exports",
  transform: (code, id) => (id.includes("js-aruco2") ? code.replace(/\bthis\.(AR|CV)\b/g, "exports.$1") : null),
};

async function bundle(entry, format, define = {}) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define,
    plugins: [noOwnAddress, trimmedGlue, thisIsExports],
    build: {
      write: false,
      target: ["safari16.4", "chrome100", "firefox115"],
      lib: { entry, formats: [format], name: "mazepup" },
      rolldownOptions: { external: [/^node:/, "ws"], output: { minify: true, codeSplitting: false } },
    },
  });
  for (const id of output[0].moduleIds) {
    const name = id.replaceAll("\\", "/").match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
    if (name) bundled.add(name);
  }
  return output[0].code;
}

function fontFace(weight) {
  const file = `node_modules/@fontsource/atkinson-hyperlegible/files/atkinson-hyperlegible-latin-${weight}-normal.woff2`;
  const source = `url(data:font/woff2;base64,${readFileSync(file, "base64")})`;
  return `@font-face{font-family:"Atkinson Hyperlegible";font-weight:${weight};src:${source}}\n`;
}

function licences() {
  bundled.delete("pyodide"); // Its package has no licence file, so licences/ has.
  const fileOf = (name) => readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
  const packages = [...bundled].sort().map((name) => `${name}\n\n${text(`node_modules/${name}/${fileOf(name)}`)}`);
  const others = readdirSync("licences").map((name) => text(`licences/${name}`));
  return [...others, ...packages].join(`\n${"=".repeat(78)}\n`);
}

// The page's script stands inline, where "</script" and "<!--" would end it or hide its end.
const hub = { HUB_PROGRAM: JSON.stringify(execFileSync(process.execPath, ["build/hub.mjs"], { encoding: "base64" })) };
const inline = async (entry) => (await bundle(entry, "iife", hub)).replace(/<(?=\/?script|!--)/gi, "\\x3C");
write("page.js", await inline("src/page.ts"));
write("phone.js", await inline("src/camera-phone.ts"));
write("teacher.js", await inline("src/class-teacher.ts"));

const { info } = JSON.parse(text("node_modules/pyodide/pyodide-lock.json"));
const define = { LOCK_FILE: JSON.stringify(JSON.stringify({ info, packages: {} })) };
writePacked("worker.js", await bundle("src/worker.ts", "es", define));
writePacked("python.wasm", readFileSync("node_modules/pyodide/pyodide.asm.wasm"));
const library = {
  "/input.zip": "node_modules/pyodide/python_stdlib.zip",
  "/sitecustomize.py": "build/sitecustomize.py",
};
writePacked("stdlib", await runInPyodide("build/stdlib.py", library));
write("fonts.css", fontFace(400) + fontFace(700));
write("licences.txt", licences());
