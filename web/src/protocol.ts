// What the shell and Python say to each other. lab/shell/bridge.py is the other end.

/** Bytes travel as text, one letter for each byte. */
export interface SentFile {
  name: string;
  data: string;
  /** `packed` is the pixels, four bytes each, deflated. */
  picture?: { width: number; height: number; packed: string };
}

export interface LabEvent {
  value?: string;
  name?: string;
  checked?: boolean;
  fields?: Record<string, string>;
  cell?: [number, number] | null;
  phase?: "down" | "drag" | "up" | "hover";
  shift?: boolean;
  /** This press also took the focus from a box that had been typed in. */
  ends_typing?: boolean;
  file?: SentFile;
}

export type RobotNews = "open" | "data" | "no-bluetooth" | "not-chosen" | "old-firmware" | "failed" | "lost";

interface Surroundings {
  reducedMotion: boolean;
  hasClass: boolean;
  /** The folder of the pupil who had this tab before a reload. */
  owner: string;
  stored: Stored;
  /** What the first version left in localStorage. */
  released: Record<string, string>;
  isBlocked: boolean;
}

/** Records by their paths, "folder/key". Null says that one has gone. */
export type Stored = Record<string, string | null>;

/** If the copy that is there has a mark that is not in `over`, it is first moved to the path `aside`. */
export interface Change {
  path: string;
  text: string | null;
  mark: number;
  over?: number[];
  aside?: string;
}

export interface Batch {
  number: number;
  changes: Change[];
}

/** A request to the class server. */
export interface Post {
  number: number;
  path: string;
  token: string;
  body: string;
}

export type Message =
  | ({ kind: "start"; route: string; address: string } & Surroundings)
  | { kind: "class"; number: number; status: number; text: string }
  | { kind: "event"; screen: string; handler: string; event: LabEvent }
  | { kind: "tick"; seconds: number }
  | { kind: "route"; route: string }
  | { kind: "device"; reducedMotion: boolean }
  | { kind: "say"; text: string }
  | { kind: "robot"; news: RobotNews; data: string }
  | { kind: "keep" | "hidden" | "returned" }
  | { kind: "stored"; number: number }
  | { kind: "not-stored"; number: number; why: "blocked" | "full"; paths: string[] }
  | { kind: "records"; stored: Stored; whole: string | null };

export type Effect =
  | { effect: "address"; route: string; replace: boolean }
  | { effect: "focus"; id: string }
  | { effect: "copy"; text: string }
  | { effect: "download"; name: string; data: string }
  | { effect: "print"; html: string | null }
  | { effect: "run"; output: string; handler: string; job: unknown }
  | { effect: "robot"; act: "open" | "write" | "close"; data: string }
  | ({ effect: "post" } & Post)
  | ({ effect: "parting" } & Omit<Post, "number">)
  | { effect: "read"; folder: string }
  | { effect: "drop-released"; keys: string[] }
  | { effect: "wake"; seconds: number }
  | { effect: "end-runner" | "licences" };

export interface Reply {
  screen: string;
  route: string;
  title: string;
  options: Record<string, string>;
  parts: Record<string, string>;
  gone: string[];
  effects: Effect[];
  owner: string;
  store: Batch | null;
  unkept: boolean;
  /** Some work is only in memory, because storage is full or blocked. */
  refused: boolean;
  busy: boolean;
  faults: string[];
}

/** What a worker is for. The module has a function `connect(post)`, which returns a function that takes our messages. */
export interface Task {
  module: string;
  mostMemory?: number;
  /** Start sooner, with no event loop for `asyncio`: see build/sitecustomize.py. */
  quickStart?: boolean;
}

/** The first thing that a worker is sent. `wasm` is gzip, as base64. */
export interface Boot extends Task {
  wasm: string;
}

/** The second thing: the standard library and mazepup, as `bundle` in publishing/page.py makes them, but unpacked. */
export type Bundles = ArrayBuffer[];

/** Calls a Python handler. If `latestOnly`, a newer event takes the place of one that is still waiting. */
export type Fire = (handler: string, event: LabEvent, latestOnly?: boolean) => void;
