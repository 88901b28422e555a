// Web Bluetooth for a Pybricks hub: puts mazepup's program on it, then carries bytes. lab/robots/link.py is the other end.

import { fromLetters, toLetters } from "./bytes";
import type { RobotNews } from "./protocol";

/** robots/programs/hub.py, compiled when the shell is built. In base64. */
declare const HUB_PROGRAM: string;

// TypeScript has no types of its own for Web Bluetooth.
interface Characteristic extends EventTarget {
  value?: DataView;
  readValue(): Promise<DataView>;
  startNotifications(): Promise<unknown>;
  writeValueWithResponse(bytes: Uint8Array): Promise<void>;
}
interface Server {
  connect(): Promise<Server>;
  disconnect(): void;
  getPrimaryService(id: string | number): Promise<{ getCharacteristic(id: string | number): Promise<Characteristic> }>;
}
interface Device extends EventTarget {
  name?: string;
  gatt: Server;
}
type Radio = { requestDevice(options: object): Promise<Device> };

const pybricks = (number: number) => `c5f5000${number}-8280-46da-89f4-6d8051e4aeef`;
const [SERVICE, COMMANDS, CAPABILITIES] = [1, 2, 3].map(pybricks);
const [DEVICE_INFORMATION, FIRMWARE] = [0x180a, 0x2a26];
const [STOP, START, PROGRAM_SIZE, PROGRAM_DATA, STDIN] = [0, 1, 3, 4, 6];
const [STATUS, STDOUT] = [0, 1];
const RUNNING = 1 << 6;
const STALE = 500; // Milliseconds. A queue of old heartbeats must not keep the motors going.
const PATIENCE = 60_000;

function command(code: number, number: number, data = new Uint8Array()): Uint8Array {
  const bytes = Uint8Array.of(code, 0, 0, 0, 0, ...data);
  new DataView(bytes.buffer).setUint32(1, number, true);
  return bytes;
}

export class Hub {
  private device: Device | undefined;
  private commands: Characteristic | undefined;
  /** Aborted when this connection is given up, so that nothing more is heard from it. */
  private connection = new AbortController();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly tell: (news: RobotNews, data?: string) => void) {
    addEventListener("pagehide", () => this.close());
  }

  act(act: "open" | "write" | "close", data: string): void {
    if (act === "open") this.open();
    else if (act === "write") this.write(data);
    else this.close();
  }

  private async open(): Promise<void> {
    this.connection.abort();
    this.commands = undefined;
    const connection = new AbortController();
    this.connection = connection;
    const end = (news: RobotNews) => {
      if (connection.signal.aborted) return;
      connection.abort();
      this.commands = undefined;
      this.device?.gatt.disconnect();
      this.tell(news);
    };
    const radio: Radio | undefined = Reflect.get(navigator, "bluetooth");
    if (!radio) return end("no-bluetooth");
    try {
      // After a lost link, it goes back to the same hub without asking.
      const device =
        this.device ??
        (await radio.requestDevice({ filters: [{ services: [SERVICE] }], optionalServices: [DEVICE_INFORMATION] }));
      if (connection.signal.aborted) return;
      this.device = device;
    } catch (error) {
      return end((error as Error).name === "NotFoundError" ? "not-chosen" : "no-bluetooth");
    }
    const timer = setTimeout(() => end("failed"), PATIENCE);
    try {
      await this.writing;
      await this.download(this.device, connection.signal, end);
    } catch {
      end("failed");
    } finally {
      clearTimeout(timer);
    }
  }

  private async download(device: Device, signal: AbortSignal, end: (news: RobotNews) => void): Promise<void> {
    const server = await device.gatt.connect();
    if (signal.aborted && this.device !== device) return server.disconnect();
    device.addEventListener("gattserverdisconnected", () => end(this.commands ? "lost" : "failed"), { signal });
    const firmware = await (await server.getPrimaryService(DEVICE_INFORMATION)).getCharacteristic(FIRMWARE);
    if (!(Number.parseInt(new TextDecoder().decode(await firmware.readValue()), 10) >= 4)) return end("old-firmware");
    const service = await server.getPrimaryService(SERVICE);
    const limits = await (await service.getCharacteristic(CAPABILITIES)).readValue();
    const commands = await service.getCharacteristic(COMMANDS);
    const send = (bytes: Uint8Array) => {
      signal.throwIfAborted();
      return commands.writeValueWithResponse(bytes);
    };

    let idle: ((slot: number) => void) | undefined;
    const hear = ({ value }: Characteristic) => {
      const event = value ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : [];
      if (event[0] === STDOUT) this.tell("data", toLetters(Uint8Array.from(event.slice(1))));
      else if (event[0] === STATUS && !(event[1] & RUNNING)) idle?.(event[6] ?? 0);
    };
    commands.addEventListener("characteristicvaluechanged", () => hear(commands), { signal });
    await commands.startNotifications();
    await send(Uint8Array.of(STOP));
    const slot = await new Promise<number>((resolve) => {
      idle = resolve;
    });

    const [program, piece] = [fromLetters(atob(HUB_PROGRAM)), limits.getUint16(0, true) - 5];
    await send(command(PROGRAM_SIZE, 0));
    for (let at = 0; at < program.length; at += piece)
      await send(command(PROGRAM_DATA, at, program.slice(at, at + piece)));
    await send(command(PROGRAM_SIZE, program.length));
    await send(limits.byteLength > 10 && limits.getUint8(10) ? Uint8Array.of(START, slot) : Uint8Array.of(START));
    signal.throwIfAborted();
    this.commands = commands;
    this.tell("open", device.name);
  }

  /** A browser allows one write at a time. One that fails is dropped: Python sends the line again. */
  private write(lines: string): void {
    const { commands } = this;
    const when = performance.now();
    for (const line of lines.match(/.*\n/g) ?? []) {
      const bytes = Uint8Array.of(STDIN, ...fromLetters(line));
      this.writing = this.writing
        .then(() => (performance.now() - when < STALE ? commands?.writeValueWithResponse(bytes) : undefined))
        .catch(() => {});
    }
  }

  /** Ending the hub's program stops its motors. If the page is gone before that is sent, the watchdog does it. */
  private close(): void {
    const { commands, device } = this;
    this.connection.abort();
    this.commands = this.device = undefined;
    this.writing = this.writing
      .then(() => commands?.writeValueWithResponse(Uint8Array.of(STOP)))
      .catch(() => {})
      .then(() => device?.gatt.disconnect());
  }
}
