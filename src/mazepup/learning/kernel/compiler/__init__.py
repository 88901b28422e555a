"""Compiles the kernel, with Numba and LLVM. Only the build uses this: `python -m mazepup.learning.kernel.compiler`."""

import os

# Numba would tune its code for this computer. It is tuned later, for WebAssembly.
os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_DISABLE_JIT": "0"}
