/** What the page and the sandbox's worker say to each other. */
import type { Bytes } from "../download";

/** The sandbox can fetch nothing, so it is handed all of Python. Modules come as `data:` URLs. */
export interface SandboxBoot {
  type: "boot";
  loader: string;
  glue: string;
  wasm: Bytes;
  simd: Bytes;
  lock: object;
  files: [path: string, content: Bytes][];
}

export interface SandboxCall {
  type: "call";
  name: string;
  args: string;
  /** Put Python's memory back as it was after the boot, before this call. */
  restore: boolean;
}

/** The user's code can forge any of these, so the page checks each. */
export type FromSandbox =
  | { type: "output"; text: string }
  /** `isSpoiled`: the code has changed something that restoring the memory does not undo. */
  | { type: "reply"; text: string; isSpoiled: boolean }
  | { type: "failed" };
