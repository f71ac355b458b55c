/** What the page and a worker say to each other. */

/** One of the site's files, with its address relative to the page. */
export interface Asset {
  url: string;
  bytes: number;
  sha256: string;
}

/** The files that tooling/runtime.py writes. Only `boot` is fetched before it is asked for. */
export interface Runtime {
  boot: Record<"loader" | "glue" | "wasm" | "stdlib" | "numpy" | "pyml", Asset>;
  examples: Record<string, Asset>;
  packages: Record<string, Asset>;
  wheel: Asset;
  /** Pyodide's lock file, without its packages. */
  lock: object;
}

export interface Failure {
  /** `input` is the user's to mend; `download` may pass with another try; `internal` is a fault of pyml. */
  kind: "input" | "memory" | "missing-file" | "download" | "internal";
  message: string;
  details?: Record<string, unknown>;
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
}

export type ToWorker =
  Boot | Call | { type: "cancel"; id: number } | { type: "file"; id: number; bytes: Uint8Array | undefined };

/** How a job stands after a slice of time, as pyml/workbench/worker/jobs.py reports it. */
export type Report =
  { type: "progress"; share: number } | { type: "result"; value: unknown } | ({ type: "error" } & Failure);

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
