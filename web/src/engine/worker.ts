/** The worker: runs jobs in turns, and reads its messages between the turns. */
import { DownloadError } from "./download";
import type { MissingReport } from "./messages";
import {
  type Boot,
  type Call,
  type Failure,
  type FromWorker,
  type Report,
  STOPPED_MESSAGE,
  type ToWorker,
} from "./protocol";
import { Python } from "./python";

const SLICE_SECONDS = 0.02;
/** The warm-up starts after this long without work, and reads its messages more often than a job does. */
const IDLE_MS = 1000;
const WARM_UP_SLICE_SECONDS = 0.004;
/** The page draws each report of the download, which competes with the boot. */
const LOADING_REPORT_MS = 200;
/** A job that keeps missing things reads more files at once than the worker may hold. */
const MOST_RESTARTS = 20;

interface Job extends Call {
  restarts: number;
  /** Set while the job waits for something that it misses. */
  missing?: MissingReport;
}

let python: Python;
/** In the order of their turns. */
const jobs = new Map<number, Job>();
// A message to oneself lets other messages in first, without the 4 ms that a timer is held back.
const turns = new MessageChannel();
let isTurnDue = false;
let mayWarmUp = false;
let warmUpTimer: number | undefined;

function send(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

function report(job: Job, report: Report, buffers?: ArrayBuffer[]): void {
  if (!jobs.delete(job.id)) return;
  if (report.type === "progress") jobs.set(job.id, job);
  send({ type: "report", id: job.id, report, heapBytes: python.heapBytes }, buffers);
}

function fail(job: Job, kind: Failure["kind"], message: string, details?: Failure["details"]): void {
  report(job, { type: "error", kind, message, details });
}

function begin(job: Job): void {
  if (!jobs.has(job.id)) return;
  job.missing = undefined;
  python.api.start(job.id, job.method, job.args);
  requestTurn();
}

function requestTurn(): void {
  if (!isTurnDue) turns.port2.postMessage(null);
  isTurnDue = true;
}

function takeTurn(): void {
  isTurnDue = false;
  const runnable = [...jobs.values()].filter((job) => !job.missing);
  const job = runnable.find((job) => !job.background) ?? runnable[0];
  planWarmUp(IDLE_MS);
  if (!job) return;
  const outcome = python.advance(job.id, SLICE_SECONDS);
  if (outcome.report.type === "missing") obtain(job, outcome.report);
  else report(job, outcome.report, outcome.buffers);
  requestTurn();
}

/** See pyml/workbench/worker/warm_up.py. Every message and every turn of a job puts it off again. */
function planWarmUp(milliseconds: number): void {
  clearTimeout(warmUpTimer);
  const warmUp = () => jobs.size === 0 && python.api.warm_up(WARM_UP_SLICE_SECONDS) && planWarmUp(0);
  if (mayWarmUp) warmUpTimer = self.setTimeout(guarded(warmUp), milliseconds);
}

function obtain(job: Job, missing: MissingReport): void {
  job.missing = missing;
  job.restarts += 1;
  if (job.restarts > MOST_RESTARTS) {
    fail(job, "memory", "These files are too large to use together. Use fewer or smaller ones.");
  } else if (missing.kind === "file") {
    send({ type: "need-file", id: job.id, hash: missing.name });
  } else {
    const method = ({ example: "fetchExample", bundle: "fetchRest", package: "install" } as const)[
      missing.kind
    ];
    python[method](missing.name).then(
      guarded(() => begin(job)),
      (error) => (error instanceof DownloadError ? fail(job, "download", error.message) : crash(error)),
    );
  }
}

function receiveFile(job: Job | undefined, bytes: Uint8Array | undefined): void {
  if (!job?.missing) return;
  if (bytes) {
    python.api.supply("file", job.missing.name, bytes);
    begin(job);
  } else {
    const message = "This link uses a file that is not on this device. Open the file to go on.";
    fail(job, "missing-file", message, { hash: job.missing.name });
  }
}

async function boot(message: Boot): Promise<void> {
  const holdForever = () => new Promise(() => send({ type: "alive" }));
  // A frame that is denied storage is denied locks too. It runs all the same, only unwatched.
  navigator.locks.request(message.lifeline, holdForever).catch(console.debug);
  const total = Object.values(message.runtime.boot).reduce((sum, asset) => sum + asset.bytes, 0);
  let [loaded, due] = [0, 0];
  try {
    python = await Python.start(message, (count) => {
      loaded += count;
      if (loaded < total && performance.now() < due) return;
      due = performance.now() + LOADING_REPORT_MS;
      send({ type: "loading", loaded });
    });
    send({ type: "ready", heapBytes: python.heapBytes });
  } catch (error) {
    const advice = "Python could not start. Close other tabs to free some memory, then try again.";
    crash(error, error instanceof DownloadError ? error.message : advice);
  }
}

function receive({ data: message }: MessageEvent<ToWorker>): void {
  if (message.type === "boot") {
    boot(message);
  } else if (message.type === "call") {
    const { vectors, ...call } = message;
    if (vectors) python.api.supply_vectors(JSON.stringify(vectors.texts), vectors.values);
    const job = { ...call, restarts: 0 };
    jobs.set(job.id, job);
    begin(job);
  } else if (message.type === "file") {
    receiveFile(jobs.get(message.id), message.bytes);
  } else if (message.type === "may-warm-up") {
    mayWarmUp = message.isAllowed;
  } else {
    jobs.delete(message.id);
    python.api.cancel(message.id);
    send({ type: "cancelled", id: message.id });
  }
  planWarmUp(IDLE_MS);
}

function crash(error: unknown, message = STOPPED_MESSAGE): void {
  console.warn(error);
  send({ type: "failed", message });
}

/** Python catches its own errors, so one that gets here means that the interpreter is beyond use. */
function guarded<T>(handler: (event: T) => void): (event: T) => void {
  return (event) => {
    try {
      handler(event);
    } catch (error) {
      crash(error);
    }
  };
}

self.onmessage = guarded(receive);
turns.port1.onmessage = guarded(takeTurn);
