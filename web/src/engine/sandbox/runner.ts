/** The page's way to run users' code: one run at a time, each from a clean Python. See docs/code.md. */
import { signal } from "@preact/signals";
import { CodeError, SandboxFrame } from "./frame";
import type { SandboxCall } from "./protocol";

export { sourceText } from "./files";
export { CodeError };

/** A call that nobody wants may still end by itself in this time, which saves the boot of another Python. */
const GRACE_MS = 1000;
const RELEASE_AFTER_MS = 10 * 60_000;

export interface RunOptions {
  /** Stop. The run then fails with the signal's reason. */
  signal?: AbortSignal;
  /** Gets what is printed, while it is printed. */
  onOutput?(text: string): void;
  /** A limit for each call, without the time in which Python starts. */
  seconds?: number;
  /** Use a Python that runs nothing before or after: for code that may try to affect another person's. */
  isolated?: boolean;
  /** Go on with Python as the last run left it, if that run had the same key. */
  resume?: string;
}

/** Calls a function of pyml/workbench/sandbox/, such as `user_code.run_script`. Check what it returns. */
export type SandboxCaller = (name: string, args: object) => Promise<unknown>;

export const sandboxState = signal<"idle" | "starting" | "running">("idle");

let frame: SandboxFrame | undefined;
let lastRun: { key?: string } | undefined;
let queue: Promise<unknown> = Promise.resolve();
let releaseTimer: number | undefined;

function replaceFrame(): SandboxFrame {
  frame?.close();
  frame = new SandboxFrame();
  lastRun = undefined;
  return frame;
}

function releaseLater(): void {
  clearTimeout(releaseTimer);
  releaseTimer = window.setTimeout(() => sandboxState.peek() === "idle" && frame?.close(), RELEASE_AFTER_MS);
}

/** Starts Python for a run that the user is likely to ask for. It runs no code. */
export function prepareSandbox(): void {
  if (sandboxState.peek() === "idle" && (!frame || frame.isSpoiled)) replaceFrame();
  releaseLater();
}

/** A run of one call. */
export function runPython(name: string, args: object, options: RunOptions = {}): Promise<unknown> {
  return inSandbox((call) => call(name, args), options);
}

type Work<T> = (call: SandboxCaller, isResumed: boolean) => Promise<T>;

/** A run of several calls, one after another, between which Python keeps its state. */
export function inSandbox<T>(work: Work<T>, options: RunOptions = {}): Promise<T> {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    queue = queue
      .then(() => takeTurn(work, options))
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

async function takeTurn<T>(work: Work<T>, options: RunOptions): Promise<T> {
  const { signal, isolated, resume } = options;
  signal?.throwIfAborted();
  const isResumed = resume !== undefined && resume === lastRun?.key && !frame?.isClosed;
  const isUsable = isResumed || !(frame?.isSpoiled || (isolated && lastRun));
  const own = frame && isUsable ? frame : replaceFrame();
  let restore = !isResumed;
  sandboxState.value = "starting";
  try {
    await own.ready;
    sandboxState.value = "running";
    return await work((name, args) => {
      signal?.throwIfAborted();
      lastRun = { key: resume };
      const reply = limited(own, { type: "call", name, args: JSON.stringify(args), restore }, options);
      restore = false;
      return reply;
    }, isResumed);
  } finally {
    if (isolated) own.close();
    // After Stop, the next Python starts while the user mends the code.
    else if (lastRun && (own.isClosed || (own.isSpoiled && resume === undefined))) replaceFrame();
    sandboxState.value = "idle";
    releaseLater();
  }
}

function limited(own: SandboxFrame, call: SandboxCall, options: RunOptions): Promise<unknown> {
  const { signal, onOutput, seconds } = options;
  const timers: number[] = [];
  const closeAfter = (milliseconds: number, reason?: CodeError) =>
    timers.push(window.setTimeout(() => own.close(reason), milliseconds));
  const abort = () => closeAfter(GRACE_MS);
  if (seconds) {
    const message = `The code was stopped after ${seconds} s. It may have a loop that never ends.`;
    closeAfter(1000 * seconds, new CodeError(message, "time"));
  }
  signal?.addEventListener("abort", abort);
  return own
    .send(call, (text) => signal?.aborted || onOutput?.(text))
    .finally(() => {
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", abort);
    });
}
