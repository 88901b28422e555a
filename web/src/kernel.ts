// Runs the compiled kernel for Python: see learning/kernel/hosts.py. It works on a part of Python's own memory.

import type { PyBuffer } from "pyodide/ffi";

export function kernelHost(memory: () => WebAssembly.Memory) {
  const stack = new WebAssembly.Global({ value: "i32", mutable: true });
  const entries = new Map<string, (header: number) => number>();
  return {
    load(name: string, file: PyBuffer): void {
      try {
        const env = { __linear_memory: memory(), __stack_pointer: stack };
        const { exports } = new WebAssembly.Instance(new WebAssembly.Module(file.toJs()), { env });
        entries.set(name, exports.run as (header: number) => number);
      } catch {
        // This browser lacks something that the file needs, such as SIMD. Python then does the work itself.
      }
    },

    /** Says whether it got to the end. */
    run(name: string, header: number, top: number): boolean {
      stack.value = top;
      try {
        return entries.get(name)?.(header) === 0;
      } catch {
        return false; // One of its checks failed. Python will do the job again, and say what went wrong.
      }
    },
  };
}
