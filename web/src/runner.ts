// Runs each of a pupil's programs in a new worker, so that ending it costs no work and it cannot affect the next.

import { Output } from "./output";
import { Python } from "./python";

const MOST_MEMORY = 2 ** 30; // Bytes. Past this Python raises MemoryError, before a small laptop gives up on the tab.

export class Runner {
  private spare: Python | undefined; // It has run nothing yet.
  private current: { python: Python; output: Output; ended: (result: string) => void } | undefined;

  /** Start Python while the pupil is still reading or typing. */
  warmUp(): Python {
    if (this.spare) return this.spare;
    const python: Python = new Python(
      { module: "mazepup.lab.runner.running", mostMemory: MOST_MEMORY },
      (text) => this.receive(text),
      () => {
        if (python === this.spare) this.spare = undefined;
        else this.end("null");
      },
    );
    this.spare = python;
    return python;
  }

  run(job: unknown, box: HTMLElement, ended: (result: string) => void): void {
    this.end(null);
    this.current = { python: this.warmUp(), output: new Output(box), ended };
    this.spare = undefined;
    this.current.python.send(job);
  }

  private receive(text: string): void {
    try {
      const message = JSON.parse(text);
      if (message.ended) this.end(JSON.stringify(message.ended), Boolean(message.ended.unused));
      else if (message.started) this.warmUp();
      else this.current?.output.add(message);
    } catch {
      this.end("null");
    }
  }

  /** Finish the run, reporting `result` if there is one. A worker is `unused` if it could not read the program. */
  end(result: string | null, unused = false): void {
    const { current } = this;
    if (!current) return;
    this.current = undefined;
    if (unused && !this.spare) this.spare = current.python;
    else current.python.end();
    current.output.finish();
    if (result !== null) current.ended(result);
  }
}
