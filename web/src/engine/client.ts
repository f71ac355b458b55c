/** The page's way to Python. It owns the calls and the files, so any worker can be replaced at any moment. */
import runtime from "virtual:runtime";
import { signal } from "@preact/signals";
import { sha256 } from "./download";
import { Lane } from "./lane";
import type { Methods, ResultReport, UnencodedReport } from "./messages";
import type { Call, Failure, Report, Vectors } from "./protocol";
import { encode } from "./transport";

export type Method = keyof Methods;
export type ArgumentsOf<M extends Method> = Methods[M]["arguments"];
export type ResultOf<M extends Method> = Methods[M]["result"];
/** Arguments with no name that Python lacks. TypeScript by itself checks that only in an object literal. */
export type Exactly<M extends Method, Given> = Given & {
  [Name in keyof Given]: Name extends keyof ArgumentsOf<M> ? Given[Name] : never;
};

export type EngineStatus =
  | { state: "loading"; loaded: number; total: number }
  | { state: "starting" }
  | { state: "ready" }
  | { state: "failed"; message: string; canRetry: boolean };

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(share: number): void;
  /** Gives way to other calls, and may run on another worker. */
  background?: boolean;
}

export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly kind: Failure["kind"];
  readonly details: NonNullable<Failure["details"]>;

  constructor({ kind, message, details = {} }: Failure) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}

interface Job {
  call: Call;
  /** Where it runs; a job without a lane is waiting for one. */
  lane?: Lane;
  share: number;
  report(report: Report): void;
}

/** Where the site offers the `pyml` wheel for download, relative to the page. */
export const wheelUrl = runtime.wheel.url;

/** The sentence encoder's files, if the site has them. The page fetches these itself, once for all workers. */
export const encoderFiles = runtime.encoder;
export { DownloadError, download, sha256 } from "./download";
export { storedCalls } from "./stored";

const BOOT_BYTES = Object.values(runtime.boot).reduce((sum, asset) => sum + asset.bytes, 0);
/** Background work that is over sooner than this is not worth the boot of another worker. */
const GROW_AFTER_MS = 400;
const RELEASE_AFTER_MS = 30_000;
const MOST_EXTRAS = 5;
/** What a worker takes beyond its heap: compiled code, and Python's files. */
const WORKER_OVERHEAD_BYTES = 100 * 2 ** 20;

const hashOf = async (bytes: Uint8Array) => (await sha256(bytes)).slice(0, 32);

export class Engine {
  readonly status = signal<EngineStatus>({ state: "loading", loaded: 0, total: BOOT_BYTES });
  /** What long work is doing at present, in words, where a bar alone would not explain the wait. */
  readonly doing = signal("");
  private readonly files = new Map<string, Uint8Array>();
  private readonly searches = new Map<string, Promise<Uint8Array | undefined>>();
  private finder?: (hash: string) => Promise<Uint8Array | undefined>;
  private vectorFinder?: (texts: string[], args: object, options: CallOptions) => Promise<Vectors>;
  private readonly jobs = new Map<number, Job>();
  private readonly extras = new Set<Lane>();
  private main = this.openLane();
  private lastId = 0;
  private canGrow = true;
  private growTimer?: number;
  private releaseTimer?: number;

  constructor() {
    document.addEventListener("visibilitychange", () => this.allowWarmUp());
  }

  /** Calls a method of pyml/workbench/worker/methods.py. While Python is loading or has failed, the call waits. */
  call<M extends Method, Given extends ArgumentsOf<M>>(
    method: M,
    args: Exactly<M, Given>,
    options: CallOptions = {},
  ): Promise<ResultOf<M>> {
    return this.submit<ResultOf<M>>(method, args, options).catch(async (error) => {
      const lacksFile = error instanceof EngineError && error.kind === "missing-file";
      if (lacksFile && (await this.findFile(String(error.details.hash))))
        return this.call<M, Given>(method, args, options);
      throw error;
    });
  }

  /** A call that lacks sentence vectors ends, which frees its worker to encode. It then starts again with them. */
  private async submit<T>(method: string, args: object, options: CallOptions): Promise<T> {
    let vectors: Vectors | undefined;
    for (;;) {
      const report = await this.attempt(method, args, options, vectors);
      if (report.type === "result") return report.value as T;
      if (!this.vectorFinder) throw new Error("Nothing supplies sentence vectors.");
      vectors = await this.vectorFinder([...(vectors?.texts ?? []), ...report.texts], args, options);
    }
  }

  private attempt(method: string, args: object, options: CallOptions, vectors?: Vectors) {
    const { signal, onProgress, background = false } = options;
    return new Promise<ResultReport | UnencodedReport>((resolve, reject) => {
      signal?.throwIfAborted();
      const finish = () => {
        signal?.removeEventListener("abort", abort);
        this.jobs.delete(job.call.id);
        this.dispatch();
      };
      const abort = () => {
        job.lane?.cancel(job.call);
        reject(signal?.reason);
        finish();
      };
      const job: Job = {
        call: { type: "call", id: ++this.lastId, method, args: encode(args), background, vectors },
        share: 0,
        report(report) {
          if (report.type === "progress") {
            job.share = report.share;
            onProgress?.(report.share);
            return;
          }
          if (report.type === "error") reject(new EngineError(report));
          else resolve(report);
          finish();
        },
      };
      signal?.addEventListener("abort", abort);
      this.jobs.set(job.call.id, job);
      this.dispatch();
    });
  }

  /** Keeps a file for Python to ask for, and returns the hash by which calls name it. */
  async addFile(content: Uint8Array | ArrayBuffer): Promise<string> {
    const bytes = content instanceof Uint8Array ? content : new Uint8Array(content);
    const hash = await hashOf(bytes);
    this.files.set(hash, bytes);
    return hash;
  }

  /** Says where to look for a file that the page does not hold, as after a reload. */
  findFilesWith(finder: Engine["finder"]): void {
    this.finder = finder;
  }

  /** Says how to get the sentence vectors that a call with these arguments lacks. */
  findVectorsWith(finder: Engine["vectorFinder"]): void {
    this.vectorFinder = finder;
  }

  /** Returns a file that the page holds or can find. One whose content has changed does not count. */
  async findFile(hash: string): Promise<Uint8Array | undefined> {
    if (this.files.has(hash)) return this.files.get(hash);
    const search = this.searches.get(hash) ?? this.search(hash).finally(() => this.searches.delete(hash));
    this.searches.set(hash, search);
    return search;
  }

  private async search(hash: string): Promise<Uint8Array | undefined> {
    // Where storage is refused, the user is asked for the file like any other that is missing.
    const bytes = await this.finder?.(hash).catch(() => undefined);
    if (bytes && (await hashOf(bytes)) === hash) this.files.set(hash, bytes);
    return this.files.get(hash);
  }

  dropFile(hash: string): void {
    this.files.delete(hash);
  }

  /** Boots the workers for `count` background calls that the user is about to ask for. */
  expect(count: number): void {
    this.grow(count);
    this.resizePool();
  }

  /** Settles once the main worker has begun to load Python, or has failed. */
  workerStarted(): Promise<unknown> {
    return this.main.started;
  }

  /** How many workers long background work would get. */
  mostWorkers(): number {
    return 1 + (this.canGrow ? Math.max(0, this.mostExtras()) : 0);
  }

  /** Boots again after a failure. The calls that were waiting go ahead. */
  retry(): void {
    if (this.status.peek().state !== "failed") return;
    this.status.value = { state: "loading", loaded: 0, total: BOOT_BYTES };
    this.canGrow = true;
    this.main = this.openLane(true);
  }

  /** The memory that Python holds in all workers. A heap never shrinks, so this is also their peak. */
  heapBytes(): number {
    return [this.main, ...this.extras].reduce((sum, lane) => sum + lane.heapBytes, 0);
  }

  /** Only the main worker warms up, and only in a tab that is in view. */
  private allowWarmUp(): void {
    if (this.main.isReady) this.main.send({ type: "may-warm-up", isAllowed: !document.hidden });
  }

  private openLane(reload = false): Lane {
    const lane: Lane = new Lane(
      {
        loading: (loaded) => {
          if (lane !== this.main || this.status.peek().state !== "loading") return;
          this.status.value =
            loaded < BOOT_BYTES ? { state: "loading", loaded, total: BOOT_BYTES } : { state: "starting" };
        },
        ready: () => {
          if (lane === this.main) this.status.value = { state: "ready" };
          this.dispatch();
          this.allowWarmUp();
        },
        report: (id, report) => {
          const job = this.jobs.get(id);
          if (job?.lane === lane) job.report(report);
        },
        failed: (message) => {
          // What made an extra worker fail would make the next one fail too. The main one takes its work.
          this.canGrow = false;
          this.closeLane(lane);
          if (lane === this.main) this.status.value = { state: "failed", message, canRetry: true };
          this.dispatch();
        },
        stuck: () => {
          this.closeLane(lane);
          if (lane === this.main) {
            this.main = this.openLane();
            this.status.value = { state: "starting" };
          }
          this.dispatch();
        },
        file: (hash) => this.files.get(hash),
      },
      reload,
    );
    return lane;
  }

  private closeLane(lane: Lane): void {
    lane.close();
    this.extras.delete(lane);
    for (const job of this.jobs.values()) if (job.lane === lane) job.lane = undefined;
  }

  private backgroundOn(lane: Lane | undefined): Job[] {
    return [...this.jobs.values()].filter((job) => job.call.background && job.lane === lane);
  }

  /** Hands waiting jobs to workers. Background jobs queue here, so the next free worker takes the next one. */
  private dispatch(): void {
    const assign = (job: Job, lane: Lane) => {
      job.lane = lane;
      job.share = 0;
      lane.send(job.call);
    };
    const extras = [...this.extras].filter((lane) => lane.isReady);
    for (const lane of extras.filter((lane) => this.backgroundOn(lane).length === 0)) {
      const job = this.backgroundOn(undefined)[0] ?? this.takeFromMain();
      if (job) assign(job, lane);
    }
    // Alone, the main worker takes two at a time, so that a short job need not wait behind a long one.
    let room = (extras.length > 0 ? 1 : 2) - this.backgroundOn(this.main).length;
    for (const job of this.main.isReady ? this.jobs.values() : []) {
      if (!job.lane && (!job.call.background || room-- > 0)) assign(job, this.main);
    }
    this.resizePool();
  }

  /** Starting again on a worker of its own beats sharing one, for a job that is less than half done. */
  private takeFromMain(): Job | undefined {
    const job = this.backgroundOn(this.main)[1];
    if (!job || job.share >= 0.5) return undefined;
    this.main.cancel(job.call);
    return job;
  }

  private resizePool(): void {
    const count = () => [...this.jobs.values()].filter((job) => job.call.background).length;
    clearTimeout(this.releaseTimer);
    if (count() === 0) {
      clearTimeout(this.growTimer);
      this.growTimer = undefined;
    } else if (this.main.isReady) {
      this.growTimer ??= window.setTimeout(() => {
        this.growTimer = undefined;
        this.grow(count());
      }, GROW_AFTER_MS);
    }
    this.releaseTimer = window.setTimeout(() => {
      for (const lane of this.extras) if (this.backgroundOn(lane).length === 0) this.closeLane(lane);
    }, RELEASE_AFTER_MS);
  }

  private grow(calls: number): void {
    const wanted = Math.min(calls - 1, this.mostExtras());
    while (this.canGrow && this.extras.size < wanted) this.extras.add(this.openLane());
  }

  /** One worker a core, within a quarter of the device's memory if each grows as large as the main one. */
  private mostExtras(): number {
    // Only Chromium tells its memory. Elsewhere, a touch screen suggests a phone.
    const gigabytes =
      (navigator as { deviceMemory?: number }).deviceMemory ?? (navigator.maxTouchPoints ? 2 : 4);
    const affordable = Math.floor((gigabytes * 2 ** 30) / 4 / (this.main.heapBytes + WORKER_OVERHEAD_BYTES));
    return Math.min(navigator.hardwareConcurrency - 1, affordable - 1, MOST_EXTRAS);
  }
}

export const engine = new Engine();
