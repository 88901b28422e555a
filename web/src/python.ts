// Starts a Python worker from the assets in the page.

import { toLetters, unpack } from "./bytes";
import type { Boot, Bundles, Task } from "./protocol";

/** An asset is whole once the browser has read as far as whatever follows it. */
function asset(name: string): Promise<string> {
  return new Promise((found) => {
    const look = () => {
      const holder = document.getElementById(`asset-${name}`) as HTMLTemplateElement | null;
      if (!holder?.nextSibling && document.readyState === "loading") return;
      watcher.disconnect();
      found(holder?.content.textContent ?? "");
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", look); // A file that was cut short must fail, not wait.
    look();
  });
}

const unpacked = async (name: string) => unpack(await asset(name)).arrayBuffer();

let workerAddress: Promise<string> | undefined;
let bundles: Promise<Bundles> | undefined;

/** A worker from a data: address has none of the page's storage, and the page's policy denies it the network. */
async function makeWorker(): Promise<Worker> {
  workerAddress ??= unpacked("worker").then(
    (code) => `data:text/javascript;base64,${btoa(toLetters(new Uint8Array(code)))}`,
  );
  return new Worker(await workerAddress, { type: "module" });
}

/** The worker unpacks and compiles the WebAssembly while the page reads and unpacks the files. */
async function supply(worker: Worker, task: Task): Promise<void> {
  worker.postMessage({ ...task, wasm: await asset("wasm") } satisfies Boot);
  bundles ??= Promise.all([unpacked("stdlib"), unpacked("package")]);
  worker.postMessage(await bundles);
}

export class Python {
  private readonly worker = makeWorker();
  private readonly supplied: Promise<Worker>;
  private ended = false;

  constructor(task: Task, receive: (text: string) => void, fail: (why: string) => void) {
    const failed = (why: unknown) => {
      if (this.ended) return;
      this.end();
      fail(String(why));
    };
    this.supplied = this.worker.then(async (worker) => {
      worker.onmessage = ({ data }) => {
        if (typeof data !== "string") failed(data?.failed);
        else if (!this.ended) receive(data);
      };
      worker.onerror = (error) => {
        error.preventDefault();
        failed(error.message);
      };
      await supply(worker, task);
      return worker;
    });
    this.supplied.catch(failed);
  }

  send(message: unknown): void {
    this.supplied.then((worker) => worker.postMessage(JSON.stringify(message)), alreadyReported);
  }

  /** A browser may take seconds to end a busy worker, so it is ignored from now on. */
  end(): void {
    this.ended = true;
    this.worker.then((worker) => worker.terminate(), alreadyReported);
  }
}

function alreadyReported(): void {}
