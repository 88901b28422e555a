// A worker that starts Python from the bytes it is given, then passes messages to one Python module.

import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: Pyodide has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { unpack } from "./bytes";
import { kernelHost } from "./kernel";
import type { Boot, Bundles } from "./protocol";

declare const LOCK_FILE: string;
const NOWHERE = "embedded://python/";
const PACKAGES = "/packages";

function install(disk: PyodideAPI["FS"], buffer: ArrayBuffer): void {
  const bundle = new Uint8Array(buffer);
  let at = bundle.indexOf(10) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  const folders = new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const folder of folders) disk.mkdirTree(`${PACKAGES}/${folder}`);
  for (const [path, size] of index) {
    disk.writeFile(`${PACKAGES}/${path}`, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

function limitMemory(most: number): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > most) throw new RangeError("No more memory.");
    return grow.call(this, pages);
  };
}

async function start(boot: Boot, bundles: Promise<Bundles>): Promise<PyodideAPI> {
  if (boot.mostMemory) limitMemory(boot.mostMemory);
  const assets = new Map([
    [`${NOWHERE}pyodide.asm.wasm`, unpack(boot.wasm, "application/wasm")],
    [`${NOWHERE}python_stdlib.zip`, new Response()], // The library is one of the bundles.
  ]);
  globalThis.fetch = async (address) => assets.get(String(address)) ?? Promise.reject(new Error("No network."));
  // Pyodide only warns when WebAssembly is refused, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  let memory: WebAssembly.Memory;
  WebAssembly.instantiateStreaming = (...given) => {
    const result = instantiate(...given);
    result.then(({ instance }) => (memory ??= instance.exports.memory as WebAssembly.Memory), fail);
    return result;
  };
  const python = await loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule,
    lockFileContents: LOCK_FILE,
    fsInit: async (disk) => {
      for (const bundle of await bundles) install(disk, bundle);
    },
    env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1", QUICK_START: boot.quickStart ? "1" : "" },
  });
  python.registerJsModule(
    "kernel_host",
    kernelHost(() => memory),
  );
  return python;
}

function fail(error: unknown): void {
  postMessage({ failed: String(error) });
}

/** The page's messages, in order. Each waits here until it is asked for. */
const inbox = new ReadableStream({
  start: (queue) => addEventListener("message", ({ data }) => queue.enqueue(data)),
}).getReader();
const next = async <Data>(): Promise<Data> => (await inbox.read()).value;

async function serve(): Promise<never> {
  const boot = await next<Boot>();
  const python = await start(boot, next<Bundles>());
  const receive = python.pyimport(boot.module).connect((text: string) => postMessage(text));
  receive(await next<string>());
  if (boot.quickStart) python.pyimport("sitecustomize").started();
  for (;;) receive(await next<string>());
}

serve().catch(fail);
