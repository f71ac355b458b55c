/** What the page and a worker say to each other. */
import type { ErrorDetails, ErrorReport, ProgressReport, ResultReport, UnencodedReport } from "./messages";

/** One of the site's files, with its address relative to the page. */
export interface Asset {
  url: string;
  bytes: number;
  sha256: string;
}

/** The files that tooling/runtime.py writes. Only `boot` is fetched before it is asked for. */
export interface Runtime {
  boot: Record<"loader" | "glue" | "wasm" | "simd" | "stdlib" | "numpy" | "pyml", Asset>;
  /** The modules that the bundle of the same name in `boot` lacks. */
  rest: Record<string, Asset>;
  /** The results of `#/play`. */
  firstScreen: Asset;
  examples: Record<string, Asset>;
  packages: Record<string, Asset>;
  /** The source files of pyml, for the Code tab and the sandbox. */
  source: Asset;
  wheel: Asset;
  /** The sentence encoder, if the build had it. */
  encoder: Record<"weights" | "vocabulary", Asset> | null;
  /** Pyodide's lock file, without its packages. */
  lock: object;
}

export interface Failure {
  /** Python's kinds, and the worker's own. A `download` may pass with another try. An `estimate` awaits a yes. */
  kind: ErrorReport["kind"] | "missing-file" | "download" | "estimate";
  message: string;
  /** `hash` names a missing file, and `accept` says yes to an estimate. */
  details?: ErrorDetails & { hash?: string; accept?: () => void };
}

export interface Boot {
  type: "boot";
  runtime: Runtime;
  base: string;
  /** Pass over the browser's cache, which may hold the damaged file that made the last boot fail. */
  reload: boolean;
  /** The name of a lock that the worker holds for as long as it lives. */
  lifeline: string;
}

export interface Call {
  type: "call";
  id: number;
  method: string;
  args: string;
  background: boolean;
  vectors?: Vectors;
}

/** The sentence vectors that a call has asked for: those of `texts`, one after another. */
export interface Vectors {
  texts: string[];
  values: Float32Array;
}

export type ToWorker =
  | Boot
  | Call
  | { type: "may-warm-up"; isAllowed: boolean }
  | { type: "cancel"; id: number }
  | { type: "file"; id: number; bytes: Uint8Array | undefined };

/** How a job stands after a slice of time. The worker itself supplies what a job is missing. */
export type Report = ProgressReport | ResultReport | UnencodedReport | ({ type: "error" } & Failure);

export type FromWorker =
  | { type: "loading"; loaded: number }
  | { type: "alive" }
  | { type: "ready"; heapBytes: number }
  | { type: "failed"; message: string }
  | { type: "report"; id: number; report: Report; heapBytes: number }
  | { type: "cancelled"; id: number }
  | { type: "need-file"; id: number; hash: string };

/** How long a download or a boot may show no sign of life before it is given up. */
export const PATIENCE_MS = 30_000;

export const STOPPED_MESSAGE =
  "Python stopped unexpectedly, perhaps for lack of memory. Your data and settings are safe. " +
  "Try again, with fewer rows or a smaller model if it happens twice.";
