// Makes the chance in a tab's workers repeatable. Pyodide's os.urandom is crypto.getRandomValues.
(seed) => {
  function seedWorker(state) {
    crypto.getRandomValues = (bytes) => {
      for (let i = 0; i < bytes.length; i++) {
        state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n); // Knuth's MMIX generator.
        bytes[i] = Number(state >> 56n);
      }
      return bytes;
    };
  }

  window.Worker = class extends Worker {
    constructor(address, options) {
      window.name += "+"; // A tab's name outlives a reload, so no two of its workers draw the same numbers.
      const [kind, code] = address.split(",");
      super(`${kind},${btoa(`(${seedWorker})(${seed * 1000 + window.name.length}n);${atob(code)}`)}`, options);
    }
  };
}
