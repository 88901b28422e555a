// The conversation with the lab's worker: one message at a time, so that a press never waits behind a pile of ticks.

import type { Message, Reply } from "./protocol";
import { Python } from "./python";

const FRAME = 25; // Milliseconds between ticks.
const KEEP_AFTER = 500; // Milliseconds of quiet, after which work that was slow to keep is kept.

export class Lab {
  private python: Python | undefined;
  private waiting: { message: Message; replaces?: string }[] = [];
  private answering = true;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private lastTick: number | null = null;

  constructor(private readonly show: (reply: Reply, upToDate: boolean) => void) {}

  /** Python starts at once, while the first message is still being put together. */
  start(first: Promise<Message>, fail: (why: string) => void): void {
    const task = { module: "mazepup.lab.shell.bridge", quickStart: true };
    const python = new Python(task, (text) => this.receive(JSON.parse(text)), fail);
    this.python = python;
    first.then((message) => python.send(message));
  }

  /** A message that `replaces` the same thing as the last one in the queue takes its place. */
  send(message: Message, replaces?: string): void {
    if (replaces && this.waiting.at(-1)?.replaces === replaces) this.waiting.pop();
    this.waiting.push({ message, replaces });
    if (message.kind !== "tick" && message.kind !== "stored")
      document.documentElement.toggleAttribute("data-answered", false);
    this.sendNext();
  }

  private sendNext(): void {
    const next = this.answering ? undefined : this.waiting.shift();
    if (!next) return;
    clearTimeout(this.timer);
    this.answering = true;
    this.python?.send(next.message);
  }

  private tick(): void {
    const now = performance.now();
    const seconds = (this.lastTick === null ? FRAME : now - this.lastTick) / 1000;
    this.lastTick = now;
    this.send({ kind: "tick", seconds });
  }

  private receive(reply: Reply): void {
    try {
      this.show(reply, !this.waiting.some(({ message }) => message.kind === "event"));
    } finally {
      this.answering = false;
      document.documentElement.toggleAttribute(
        "data-answered",
        this.waiting.every(({ message }) => message.kind === "stored"),
      );
      document.documentElement.toggleAttribute("data-unkept", reply.unkept && !reply.busy);
      if (reply.busy) {
        const due = (this.lastTick ?? 0) + FRAME - performance.now();
        this.timer = setTimeout(() => this.tick(), due);
      } else {
        this.lastTick = null;
        if (reply.unkept) this.timer = setTimeout(() => this.send({ kind: "keep" }), KEEP_AFTER);
      }
      this.sendNext();
    }
  }
}
