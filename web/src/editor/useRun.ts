/** The state of a Run button: whether its code runs, what that has printed, and why it failed. */
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { CodeError, type RunOptions } from "../engine/sandbox/runner";
import { holdUntil } from "../state/activity";
import { asEngineError } from "../state/query";
import type { Fault } from "./Controls";
import type { LineMark } from "./marks";

export const STOPPED: Fault = { message: "Stopped." };

/** Runs take turns, so a new one stops the one before, which may be an endless loop further up the page. */
let latest: AbortController | undefined;

export const faultOf = (cause: unknown): Fault => (cause instanceof CodeError ? cause : asEngineError(cause));

export const useErrorMark = (fault: Fault | undefined): LineMark | undefined =>
  useMemo(() => (fault?.line ? { line: fault.line, kind: "error" } : undefined), [fault]);

export function useRun() {
  const running = useSignal<AbortController | undefined>(undefined);
  const output = useSignal("");
  const fault = useSignal<Fault | undefined>(undefined);
  const stop = () => running.peek()?.abort();
  useEffect(() => stop, []);

  /** Pass the options on to `runPython`. The result is undefined after a fault or Stop. */
  async function start<T>(work: (options: RunOptions) => Promise<T>): Promise<T | undefined> {
    latest?.abort();
    const controller = new AbortController();
    latest = running.value = controller;
    output.value = "";
    fault.value = undefined;
    const { signal } = controller;
    const isNewest = () => running.peek() === controller;
    try {
      return await holdUntil(work({ signal, onOutput: (text) => (output.value += text) }));
    } catch (cause) {
      if (isNewest()) fault.value = signal.aborted ? STOPPED : faultOf(cause);
    } finally {
      if (isNewest()) running.value = undefined;
    }
  }

  return { start, stop, isRunning: !!running.value, output: output.value, fault: fault.value };
}
