// Keeps Python's records in IndexedDB, which may be blocked, full, or shared with other tabs.
// lab/work/shelf.py is the other end, and decides what is stored. tests/lab/browser_model.py does what this file does.

import type { Batch, Change, Message, Stored } from "./protocol";

const RECORDS = "records";
const RELEASED = "mazepup:"; // The first version kept its records in localStorage, under this.
const UNSTORED = "mazepup-unstored:";
const PATIENCE = 10_000; // Milliseconds. Some browsers neither open the database nor refuse.

type Row = { text: string; mark: number };

const inFolder = (folder: string) => IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true);

function result<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });
}

/** The entries of localStorage whose keys begin so, without that beginning. */
function local(prefix: string): Record<string, string> {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]));
  } catch {
    return {};
  }
}

export class Shelf {
  private database: IDBDatabase | undefined;
  private readonly tabs = new BroadcastChannel("mazepup");
  private readonly watched = new Set<string>();
  private readonly note = UNSTORED + crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** The latest batch, until it is stored. It holds whatever is left of those before it. */
  private unstored: Batch | undefined;
  private isNoted = false;
  /** Everything is done in turn, so Python hears of it in the order in which it happened. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly tell: (message: Message) => void) {
    this.tabs.onmessage = ({ data }) => this.inTurn(() => this.tellOf(data));
  }

  private inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Read who has work here, and the records of the `owner` who had this tab before a reload. */
  start(owner: string): Promise<{ stored: Stored; released: Record<string, string>; isBlocked: boolean }> {
    const released = local(RELEASED);
    return this.inTurn(async () => {
      try {
        await this.open();
        await this.finishNotes();
        const stored = { ...(await this.folder("")), ...(owner ? await this.folder(owner) : {}) };
        return { stored, released, isBlocked: false };
      } catch {
        return { stored: {}, released, isBlocked: true };
      }
    });
  }

  private async open(): Promise<IDBDatabase> {
    if (!this.database) {
      const opening = indexedDB.open("mazepup", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
      const never = new Promise<never>((_, failed) => setTimeout(failed, PATIENCE));
      this.database = await Promise.race([result(opening), never]);
      this.database.onclose = () => (this.database = undefined); // Safari may drop a sleeping tab's connection.
    }
    return this.database;
  }

  private async records(mode: IDBTransactionMode = "readonly"): Promise<IDBObjectStore> {
    return (await this.open()).transaction(RECORDS, mode).objectStore(RECORDS);
  }

  private async folder(folder: string): Promise<Stored> {
    this.watch(folder);
    const records = await this.records();
    const range = inFolder(folder);
    const [paths, rows] = await Promise.all([result(records.getAllKeys(range)), result<Row[]>(records.getAll(range))]);
    return Object.fromEntries(rows.map((row, at) => [paths[at], row.text]));
  }

  /** From now on, tell Python what other tabs change in this folder. */
  watch(folder: string): void {
    this.watched.add(folder);
  }

  read(folder: string): void {
    this.inTurn(async () => {
      const stored = await this.folder(folder).catch(() => ({}));
      this.tell({ kind: "records", stored, whole: folder });
    });
  }

  private async tellOf(changed: string[]): Promise<void> {
    const paths = changed.filter((path) => this.watched.has(path.slice(0, path.indexOf("/"))));
    if (paths.length === 0) return;
    const records = await this.records();
    const rows = await Promise.all(paths.map((path) => result<Row | undefined>(records.get(path))));
    const stored = Object.fromEntries(paths.map((path, at) => [path, rows[at]?.text ?? null]));
    this.tell({ kind: "records", stored, whole: null });
  }

  write(batch: Batch): void {
    this.unstored = batch;
    if (document.hidden) this.leaveNote();
    this.inTurn(async () => {
      if (batch !== this.unstored) return;
      try {
        const asides = await this.store(batch.changes);
        if (batch === this.unstored) this.unstored = undefined;
        if (this.isNoted) this.leaveNote();
        this.tell({ kind: "stored", number: batch.number });
        await this.tellOf(asides);
      } catch {
        const paths = await this.records()
          .then((records) => result(records.getAllKeys()))
          .catch(() => null);
        const why = paths ? "full" : "blocked";
        this.tell({ kind: "not-stored", number: batch.number, why, paths: (paths ?? []) as string[] });
      }
    });
  }

  /** Make every change, or none. A copy that is in the way is moved aside, and this gives where. */
  private async store(changes: Change[]): Promise<string[]> {
    const records = await this.records("readwrite");
    const asides: string[] = [];
    for (const { path, text, mark, over, aside } of changes) {
      if (over && aside) {
        const there: IDBRequest<Row | undefined> = records.get(path);
        there.onsuccess = () => {
          if (!there.result || over.includes(there.result.mark)) return;
          records.put(there.result, aside);
          asides.push(aside);
        };
      }
      text === null ? records.delete(path) : records.put({ text, mark }, path);
    }
    await new Promise((done, failed) => {
      records.transaction.oncomplete = done;
      records.transaction.onabort = failed;
    });
    this.tabs.postMessage(changes.map(({ path }) => path));
    return asides;
  }

  /**
   * A closing page cannot wait for IndexedDB, so what is not yet stored goes in localStorage, for the next start.
   * Say whether it is now safe to close.
   */
  leaveNote(): boolean {
    try {
      if (this.unstored) localStorage.setItem(this.note, JSON.stringify(this.unstored.changes));
      else if (this.isNoted) localStorage.removeItem(this.note);
      this.isNoted = Boolean(this.unstored);
      return true;
    } catch {
      return false;
    }
  }

  private async finishNotes(): Promise<void> {
    for (const [name, changes] of Object.entries(local(UNSTORED))) {
      try {
        await this.store(JSON.parse(changes));
        localStorage.removeItem(UNSTORED + name);
      } catch {
        // There is no room for it yet.
      }
    }
  }

  dropReleased(keys: string[]): void {
    for (const key of keys) localStorage.removeItem(RELEASED + key);
  }
}
