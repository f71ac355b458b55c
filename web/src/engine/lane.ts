/** One worker as the page sees it: its boot, the jobs that it holds, and whether it is still alive. */
import runtime from "virtual:runtime";
import {
  type Call,
  type FromWorker,
  PATIENCE_MS,
  type Report,
  STOPPED_MESSAGE,
  type ToWorker,
} from "./protocol";
import workerUrl from "./worker?worker&url";

/** A worker that takes longer than this to confirm a cancellation is inside one long step. */
const CANCEL_MS = 800;

export interface LaneEvents {
  loading(loaded: number): void;
  ready(): void;
  report(id: number, report: Report): void;
  /** The worker could not boot, or has died. */
  failed(message: string): void;
  /** The worker is busy with a job that nobody wants any more. */
  stuck(): void;
  file(hash: string): Uint8Array | undefined;
}

// The page's content policy binds a worker that starts from a blob, but not one that starts from a URL.
const starter = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL(workerUrl, document.baseURI))};`], { type: "text/javascript" }),
);

export class Lane {
  isReady = false;
  heapBytes = 0;
  private readonly worker = new Worker(starter, { type: "module" });
  readonly started = new Promise((done) => {
    for (const type of ["message", "error"]) this.worker.addEventListener(type, done, { once: true });
  });
  private readonly lifeline = `pyml-${crypto.randomUUID()}`;
  private readonly deadlines = new Map<number | "boot", number>();
  private isClosed = false;

  constructor(
    private readonly on: LaneEvents,
    reload = false,
  ) {
    this.worker.onmessage = (event) => this.receive(event.data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      const unloaded = "Part of pyml did not load. Check your connection and try again, or reload the page.";
      this.fail(this.isReady ? STOPPED_MESSAGE : unloaded);
    };
    this.send({ type: "boot", runtime, base: document.baseURI, reload, lifeline: this.lifeline });
    this.awaitBoot();
  }

  send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  cancel({ id }: Call): void {
    this.send({ type: "cancel", id });
    this.setDeadline(id, CANCEL_MS, () => this.on.stuck());
  }

  close(): void {
    this.isClosed = true;
    this.isReady = false;
    this.worker.terminate();
    for (const timer of this.deadlines.values()) clearTimeout(timer);
  }

  private receive(message: FromWorker): void {
    if (this.isClosed) return;
    if ("heapBytes" in message) this.heapBytes = message.heapBytes;
    switch (message.type) {
      case "alive":
        // No event tells of a worker that the browser has killed, but its lock comes free.
        navigator.locks.request(this.lifeline, () => this.fail(STOPPED_MESSAGE));
        break;
      case "loading":
        this.awaitBoot();
        this.on.loading(message.loaded);
        break;
      case "ready":
        this.clearDeadline("boot");
        this.isReady = true;
        this.on.ready();
        break;
      case "report":
        this.on.report(message.id, message.report);
        break;
      case "cancelled":
        this.clearDeadline(message.id);
        break;
      case "need-file":
        this.send({ type: "file", id: message.id, bytes: this.on.file(message.hash) });
        break;
      case "failed":
        this.fail(message.message);
    }
  }

  private awaitBoot(): void {
    const message = "Python is taking too long to load. Check your connection, then try again.";
    this.setDeadline("boot", PATIENCE_MS, () => this.fail(message));
  }

  private setDeadline(key: number | "boot", milliseconds: number, expire: () => void): void {
    this.clearDeadline(key);
    this.deadlines.set(key, window.setTimeout(expire, milliseconds));
  }

  private clearDeadline(key: number | "boot"): void {
    clearTimeout(this.deadlines.get(key));
    this.deadlines.delete(key);
  }

  private fail(message: string): void {
    if (this.isClosed) return;
    this.close();
    this.on.failed(message);
  }
}
