// Posts to the class server that this page came from. lab/work/class_post.py decides what is sent, and when.
//
// The page's policy lets nothing connect, and its workers inherit that. So requests go through a blank frame from the
// same server, which has a policy of its own. A worker cannot reach a frame, so a pupil's program still has no network.

import type { Message, Post } from "./protocol";

const PATIENCE = 20_000; // Milliseconds.

export class ClassLine {
  private frame: HTMLIFrameElement | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** What to send if the page is hidden or closed. By then Python may never run again. */
  parting: Omit<Post, "number"> | undefined;

  constructor(private readonly tell: (message: Message) => void) {}

  wakeAfter(seconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tell({ kind: "class", number: 0, status: 0, text: "" }), seconds * 1000);
  }

  /** A status of 0 says that there was no answer. */
  async post({ number, path, token, body }: Post): Promise<void> {
    const signal = AbortSignal.timeout(PATIENCE);
    try {
      const headers = { Authorization: `Bearer ${token}` };
      const reply = await (await this.open(signal)).fetch(path, { method: "POST", headers, body, signal });
      this.tell({ kind: "class", number, status: reply.status, text: await reply.text() });
    } catch {
      this.frame?.remove(); // It may hold the browser's own error page.
      this.frame = undefined;
      this.tell({ kind: "class", number, status: 0, text: "" });
    }
  }

  sendParting(): void {
    if (!this.parting?.body) return;
    const { path, token, body } = this.parting;
    const headers = { Authorization: `Bearer ${token}` };
    this.parting = undefined;
    try {
      this.frame?.contentWindow?.fetch(path, { method: "POST", headers, body, keepalive: true }).catch(() => {});
    } catch {
      // The work is stored here too, and is sent when the lab is next opened.
    }
  }

  private async open(signal: AbortSignal): Promise<Window> {
    if (!this.frame) {
      const frame = Object.assign(document.createElement("iframe"), { src: "line", hidden: true });
      this.frame = frame;
      await new Promise((loaded, failed) => {
        frame.onload = loaded;
        signal.onabort = failed;
        document.body.append(frame);
      });
    }
    return this.frame.contentWindow as Window;
  }
}
